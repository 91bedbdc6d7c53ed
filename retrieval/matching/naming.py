"""Whether two wordings are about the same people and places."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

from retrieval.matching.checked_claim import CheckedClaim
from retrieval.matching.words import FUNCTION_WORDS, TITLES, coverage, is_english_word, names, stem, word_set, words

SAME_SPELLING = 0.85
SHORT_POST_EXTRA_WORDS = 5

_UNITED_STATES = re.compile(r"\bU\.S\.?(?:A\.?)?|\bUS\b|\bUnited States\b")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+){2,}")
_SETTING = r"[Ii]n (?:[Tt]he )?([A-Z]\w*)[\w']*(?: (?:of |the |and )*[A-Z][\w']*)*"
_OPENING_SETTING, _CLOSING_SETTING = re.compile(rf"^\W*{_SETTING}"), re.compile(rf"\b{_SETTING}\W*$")
_SAME_NAME = (
    word_set("usa america american"),
    word_set("uk britain british"),
    word_set("covid coronaviru corona"),
    word_set("gop republican"),
    word_set("dem democrat"),
    word_set("islam islamic muslim"),
)


def missing_names(text: str, other: str) -> list[tuple[str, ...]]:
    """The names in `text` of which `other` has no part."""
    text, other = (_UNITED_STATES.sub("USA,", side) for side in (text, other))
    present = {stem(word) for word in words(other)} | {"".join(pair) for pair in pairwise(words(other.lower()))}
    present |= {_initials(name) for name in names(other) if len(name) > 1}
    present |= {_initials(run.lower().split()) for run in _CAPITALISED.findall(other)}
    return [
        name
        for name in names(text)
        if not any(_is_among(part, present) for part in name)
        and not (len(name) > 1 and {_initials(name), "".join(name)} & present)
    ]


def drops_the_names(passage: str, claim: CheckedClaim) -> bool:
    lost = _lost_names(passage, claim)
    # American fact-checkers write "U.S." where posts take it for granted.
    return bool(lost) and len(lost) >= len(names(claim.core)) and lost != [("usa",)]


def names_another(sentence: str, passage: str, claim: CheckedClaim) -> bool:
    """A name is swapped, or a short sentence lacks one of the claim's and brings its own."""
    is_short = len(words(sentence)) <= len(words(claim.core)) + SHORT_POST_EXTRA_WORDS
    traded = is_short and _has_a_proper_name(_lost_names(passage, claim)) and bool(missing_names(sentence, claim.text))
    return traded or swaps_a_name(sentence, claim.core)


def sets_it_elsewhere(sentence: str, claim: CheckedClaim) -> bool:
    """ "In Futurama" may be a story, and "in Iran" an exception. At the end it may only say where a named event was."""
    settings = _OPENING_SETTING.findall(sentence) + ([] if names(claim.core) else _CLOSING_SETTING.findall(sentence))
    unknown = {name[0] for name in missing_names(sentence, claim.text)} - {"usa", "america"}
    return not unknown.isdisjoint(map(stem, settings))


def swaps_a_name(text: str, claim: str) -> bool:
    """Another name stands exactly where the claim has one."""
    text, claim = (_UNITED_STATES.sub("USA,", side) for side in (text, claim))
    mine, theirs = (
        [stem(word) for word in words(side) if word.lower() not in FUNCTION_WORDS | TITLES] for side in (text, claim)
    )
    my_names, their_names = ({part for name in names(side) for part in name} for side in (text, claim))
    for change, start, end, their_start, their_end in SequenceMatcher(None, mine, theirs, False).get_opcodes():
        new, lost = mine[start:end], theirs[their_start:their_end]
        if change == "replace" and my_names.issuperset(new) and their_names.issuperset(lost):
            respelt = {"".join(new), _initials(new)} & {"".join(lost), _initials(lost)} - {new[0][0]}
            if not respelt and not any(_is_among(word, set(mine)) for word in lost):
                return True
    return False


def _lost_names(passage: str, claim: CheckedClaim) -> list[tuple[str, ...]]:
    short_form = claim.headline or claim.core
    return [name for name in missing_names(claim.core, passage) if coverage(" ".join(name), short_form)]


def _has_a_proper_name(found: list[tuple[str, ...]]) -> bool:
    """A capital alone does not make one: "Spanish", "State"."""
    return any(len(name) > 1 or not is_english_word(name[0]) for name in found)


def _initials(name: tuple[str, ...] | list[str]) -> str:
    return "".join(part[0] for part in name)


def _is_among(name: str, present: set[str]) -> bool:
    if name in present or any(name in group and group & present for group in _SAME_NAME):
        return True
    return any(word[:2] == name[:2] and _are_forms_of_one_name(*sorted((word, name), key=len)) for word in present)


def _are_forms_of_one_name(shorter: str, longer: str) -> bool:
    """Mexico and Mexican, or a slip of the thumb; but not Austria and Australia."""
    if len(shorter) > 3 and re.fullmatch(rf"{re.escape(shorter)}?(?:i?an|n|ese|ish|ite|i)", longer):
        return True
    is_close = len(shorter) > 4 and len(longer) - len(shorter) <= 1
    return is_close and SequenceMatcher(None, shorter, longer).ratio() >= SAME_SPELLING
