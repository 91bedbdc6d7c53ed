"""That a thing was asked for, refused, planned or foretold, and that it happened, are different claims."""

import re
from itertools import pairwise

import lemminflect

from retrieval.matching.words import (
    any_of,
    content_stems,
    count_negations,
    coverage,
    lemmas,
    stem,
    word_set,
    words,
)

GOVERNED_COVERAGE = 0.4

_REQUEST = (
    r"(?:ask(?:s|ed|ing)?|urg(?:e[ds]?|ing)|press(?:ur)?ed|begged|petition(?:s|ed)?|lobbied|advised|invited"
    r"|encouraged|call(?:s|ed|ing)? (?:on|for)|under pressure|(?:was|were|been) told)(?: \S+){0,4}? to|should|ought to"
)
_REFUSAL = r"(?:refus(?:e[ds]?|ing|al)|declin(?:e[ds]|ing)|fail(?:s|ed)) to"
_INTENTION = (
    r"(?:plan(?:s|ned|ning)?|hop(?:e[ds]|ing)|intend(?:s|ed)?|aim(?:s|ed|ing)|seek(?:s|ing)|sought|promis(?:e[ds]|ing)"
    r"|vow(?:s|ed)|pledge[ds]|threaten(?:s|ed|ing)|offer(?:s|ed)|tr(?:ies|ied|ying)|attempt(?:s|ed|ing)|propos(?:e[ds]|al)"
    r"|prepar(?:es|ing)|expected|about|likely) to|want(?:s|ed)?(?: \S+){0,3}? to"
    r"|(?:consider(?:s|ed|ing)|thinking (?:of|about))(?= \w+ing)|almost(?= \w+ed)|nearly(?= \w+ed)"
)
_FUTURE = r"will|\w+'ll|won't|shall|(?:going|set|due|is|are) to|gonna"

_AHEAD = any_of(rf"{_INTENTION}|{_FUTURE}|would|propos\w+|plans?|(?:is|are) (?:\w+ )?\w+ing")
_REQUESTED = any_of(r"ask\w*|urg\w+|call\w*|demand\w*|told|tells?|request\w*|petition\w*|want\w*|should|must|advis\w+")
_INTENT = any_of(r"threaten(?:s|ed)|promis(?:es|ed)|vow(?:s|ed)|pledge[ds]|attempt(?:s|ed)|seeks|sought")
_REFUSED = any_of(r"refus\w+|declin\w+|fail\w*|reject\w*|denie[ds]|block\w*")
_REQUESTING, _REFUSING, _INTENDING, _FORETELLING = map(any_of, (_REQUEST, _REFUSAL, _INTENTION, _FUTURE))
_WILL = any_of(r"will(?! (?-i:[A-Z]))|won't|going to")
# "They don't want you to know that" asserts what follows.
_TELLING = word_set("know see hear read tell say share warn hide admit report believe remind inform")
_BEFORE_A_PARTICIPLE = word_set("is are be being get gets a an the of to in with")


def differs_in_modality(sentence: str, claim: str, *, confirms: bool) -> bool:
    """A true rating must not pass on a synonym of the verb either, so `confirms` widens the rules."""
    if _governs(_REQUESTING, sentence, claim) and not _REQUESTED.search(claim):
        return True
    if _governs(_REFUSING, sentence, claim) and not (_REFUSED.search(claim) or count_negations(claim)):
        return True
    if _governs(_INTENDING, sentence, claim) and not (_AHEAD.search(claim) or _INTENT.search(claim)):
        return True
    if confirms and _governs(_INTENDING, claim, sentence) and not _AHEAD.search(sentence):
        return True
    return _reports_as_done(sentence, claim, confirms) or _reports_as_done(claim, sentence, confirms)


def differs_in_outlook(text: str, other: str) -> bool:
    """Only one of them is of something asked for, refused or still ahead. Coarse, for wordings that share no words."""
    return any(
        any(cue.search(one) for cue in (_REQUESTING, _REFUSING, _INTENDING, _WILL))
        and not any(cue.search(another) for cue in (_AHEAD, _REQUESTED, _REFUSED))
        for one, another in ((text, other), (other, text))
    )


def _governs(cue: re.Pattern[str], text: str, other: str) -> bool:
    """What follows the cue is what the other wording is about, and no remark beside it."""
    for found in cue.finditer(text):
        rest = re.split(r"[,;:!?]| that ", text[found.end() :])[0]
        verb = next(iter(content_stems(rest)), "")
        if verb not in _TELLING and (verb in content_stems(other) or coverage(other, rest) >= GOVERNED_COVERAGE):
            return True
    return False


def _reports_as_done(text: str, forecast: str, any_verb: bool) -> bool:
    future = _FORETELLING.search(forecast)
    if future is None or _AHEAD.search(text):
        return False
    done = _past_verbs(text) - _past_verbs(forecast)
    return bool(done) if any_verb else not done.isdisjoint(content_stems(forecast[future.end() :])[:1])


def _past_verbs(text: str) -> set[str]:
    return {
        stem(word)
        for before, word in pairwise(words(text.lower()))
        if before not in _BEFORE_A_PARTICIPLE and _is_past(word)
    }


def _is_past(word: str) -> bool:
    verbs = lemmas(word).get("VERB", ())
    return any(word in lemminflect.getInflection(verb, tense) for verb in verbs for tense in ("VBD", "VBN"))
