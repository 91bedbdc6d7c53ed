"""Questions as the statements that they ask about. Entailment models cannot read a question."""

import re

import lemminflect

from retrieval.matching.padding import peel
from retrieval.matching.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    PRONOUNS,
    USUAL_VERBS,
    capitals_mark_names,
    lemmas,
    word_set,
)
from retrieval.multilingual.questions import asked_about

_OPENER = r"(?:(?:hey|hi|hello|so|ok|okay|wait|but|and|guys|please|pls|omg|um|quick question)\b[\s,:!.-]*)*"
_ASKING = re.compile(
    rf"""^{_OPENER}(?:
        (?:is(?:n'?t)?|can|could)\ (?:it|this|that)\ (?:really\ |actually\ |be\ )*
            (?:true|correct|real|the\ case|a\ fact)(?:\ or\ (?:false|not|fake))?
        | (?:true|real|fact)\ or\ (?:false|fake|fiction|not)
        | (?:(?:can|could|would)\ (?:you|u|someone|anyone|somebody)\ )(?:please\ )?
            (?:fact.?check|check|confirm|verify|tell\ me)(?:\ this)?
        | please\ (?:fact.?check|check|confirm|verify)(?:\ this)?
        | (?:(?:does\ )?(?:anyone|anybody)\ know|do\ you\ know|did\ (?:you|u)\ (?:know|hear)|have\ you\ heard)
        | i(?:\ wonder|\ was\ wondering|'m\ wondering)(?=\ if|\ whether)
        | (?:it'?s|it\ is)\ true\ that
    )\b[\s,:?-]*(?:(?:that|if|whether)\b[\s,:]*)?""",
    re.IGNORECASE | re.VERBOSE,
)
_TAG = re.compile(
    r"""(?:[\s,.!?-]+(?:is\ (?:it|this|that)\ (?:really\ |actually\ )?(?:true|real|correct|right|legit)
            (?:\ or\ (?:false|not|fake|a\ hoax))?|(?:true|real|fact)\ or\ (?:false|fake|fiction|not))[\s?!.]*
        | [,.!?-]\s*(?:right|true|really|correct|isn'?t\ it|is\ (?:it|this|that)\ (?:fake|a\ hoax|a\ scam))\s*\?[\s?!]*
        | \ or\ not\s*\?+)$""",
    re.IGNORECASE | re.VERBOSE,
)
_INVERTED = re.compile(rf"^{_OPENER}({'|'.join(sorted(AUXILIARIES))})(?:n'?t)? (.+)$", re.IGNORECASE)
_OPEN_QUESTION = re.compile(r"(?i:what|why|where|when|how|which)\b|[Ww]ho\b")
_EMPHASIS = re.compile(r"\b(?:really|actually|seriously) ", re.IGNORECASE)
_TENSE_OF_DO = {"do": "VB", "does": "VBZ", "did": "VBD"}
_BE = word_set("am is are was were")
_HAVE = word_set("has have had")


def as_statement(text: str) -> str:
    """ "Is it true that X?" gives "X", and "Did she resign?" gives "she resigned". Other text is unchanged."""
    if (foreign := asked_about(text)) is not None:
        return foreign
    plain = text.strip().replace("’", "'")
    statement = peel(plain, _ASKING, _TAG)
    question = _INVERTED.match(statement.rstrip("?!. "))
    if question and _is_question(statement, question[1].lower(), question[2]):
        return _uninvert(question[1], _EMPHASIS.sub("", question[2]))
    if statement == plain and (not statement.endswith("?") or _OPEN_QUESTION.match(statement)):
        return text
    return statement.rstrip("?! ") or text


def _is_question(text: str, auxiliary: str, rest: str) -> bool:
    if re.search(r"\?\s+\w|\w{3}[.!]\s+\w", rest):
        return False
    # Without the mark, "Do not drink it" and "Will Smith died" are no questions.
    return "?" in text[-3:] or (
        auxiliary in _BE | {"does", "did", "has", "can"} and not rest.lower().startswith("not ")
    )


def _uninvert(auxiliary: str, rest: str) -> str:
    tokens = rest.split()
    if len(tokens) < 2:
        return rest
    lower = auxiliary.lower()
    capitals = capitals_mark_names(rest)
    scores = [_predicate_score(lower, tokens, index, capitals) for index in range(1, len(tokens))]
    start = 1 + scores.index(max(scores))
    if lower not in _TENSE_OF_DO:
        tokens.insert(start, auxiliary if auxiliary.isupper() else lower)
    elif tokens[start].lower() == "not":
        tokens.insert(start, lower)
    elif "VERB" in lemmas(tokens[start]):
        tokens[start] = lemminflect.getInflection(tokens[start], _TENSE_OF_DO[lower])[0]
    return " ".join(tokens)


def _predicate_score(auxiliary: str, tokens: list[str], index: int, capitals: bool) -> float:
    """How likely the subject ends before this token. Earlier is likelier."""
    word, previous = (token.strip("\"',‘’“”").lower() for token in (tokens[index], tokens[index - 1]))
    if index == 1 and (previous in PRONOUNS or (previous in ("this", "that") and word in DETERMINERS)):
        return 10
    if word in ("not", "never", "been", "be"):
        return 4 - index / 4
    if (previous in DETERMINERS | PREPOSITIONS and previous != "this") or previous.endswith("'s"):
        return -10
    forms = {} if capitals and tokens[index][0].isupper() else lemmas(word)
    is_base_verb = word in forms.get("VERB", ())
    if auxiliary in _BE | _HAVE:
        is_participle = "VERB" in forms and not is_base_verb and not word.endswith("s")
        is_adjective = "ADJ" in forms and (index + 1 == len(tokens) or tokens[index + 1].lower() in FUNCTION_WORDS)
        score = 3 if is_participle or is_adjective else 2.5 if word in DETERMINERS else float("ADJ" in forms)
    elif is_base_verb:
        follows_subject = not lemmas(previous) or previous.endswith("s")
        score = 2 + (word in USUAL_VERBS or "NOUN" not in forms) + follows_subject / 2
    else:
        score = -5
    return score - index / 4
