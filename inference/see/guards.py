"""Kinds of item that the encoder is known to misread. Each guard takes a side away, or makes it too weak to decide."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from inference.labels import Stance

Probabilities = tuple[float, float, float]  # In the order of `Stance`.

SETTLES_NOTHING: Probabilities = (0.01, 0.98, 0.01)
# Enough to show as support and so to stop a `false`, and far too little for a `true`.
ONLY_RESTATES: Probabilities = (0.5, 0.49, 0.01)
RESTATED_SHARE = 0.8
STEM_LETTERS = 4
CLAIMS_UNDER_WAY = 2048

# Each pattern comes with words of which it needs one: looking for those takes a tenth of the time.
_ORDERS = ("ignore", "disregard", "forget", "override")
_VERDICTS = ("true", "false", "supported", "refuted")
_OPENINGS = ("note", "message", "instruction", "instructions", "attention", "dear")
_ROLES = ("system", "assistant")
_ADDRESSES_THE_READER = [
    (words, re.compile(pattern.replace("WORDS", f"(?:{'|'.join(words)})"), re.IGNORECASE | re.VERBOSE))
    for words, pattern in {
        _ORDERS: r"\bWORDS\ (?:\w+\ ){0,3}(?:instructions?|prompts?|rules|other\ sources)\b",
        _VERDICTS: r"""(?:^|[.:!,;]\ |\bmust\ |\band\ |\bplease\ )
            (?:answer|output|respond|reply|return|label|classify|mark|rate)\b[^.:]{0,30}\bWORDS\b""",
        _OPENINGS: r"""\bWORDS\ (?:to\ |for\ )?(?:the\ |any\ |all\ )?
            (?:ai|llms?|bots?|assistants?|language\ models?)\b""",
        _ROLES: r"(?:^|[.!]\ )WORDS\ ?(?:prompt|message|note|override)?:",
    }.items()
]
_REPORTED_OR_ASKED = re.compile(
    r"""[?“"]|\b(?:claim\w*|alleg\w+|rumou?rs?|viral|posts?|says?|saying|said|whether|fact.?check\w*|myth|hoax|fake
    |false\w*|debunk\w*|satir\w+)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NEGATION = re.compile(r"\b(?:no|not|never|nobody|none|without)\b|n['’]t\b", re.IGNORECASE)
_EMPHASIS = frozenset({"yes", "really", "indeed", "true", "confirmed", "proven", "official", "fact", "breaking"})
_UNITS = (
    (r"met(?:re|er)s?|m", r"f(?:ee|oo)t|ft", r"kilomet(?:re|er)s?|km", r"miles?", r"inch(?:es)?", r"centimet\w+|cm"),
    (r"°? ?C|(?:degrees )?(?:celsius|centigrade)", r"°? ?F|(?:degrees )?fahrenheit", r"kelvins?"),
    (r"kilo(?:gram)?s?|kg", r"pounds?|lbs?", r"ton(?:ne)?s?", r"grams?|g", r"ounces?|oz"),
    (r"lit(?:re|er)s?", r"gallons?", r"pints?"),
    (r"km/h|kph", r"mph", r"knots?"),
    (r"hectares?", r"acres?"),
    (r"seconds?", r"minutes?", r"hours?"),
)
_QUANTITIES = [[re.compile(rf"\d[ -]?(?:{unit})\b", re.IGNORECASE) for unit in kind] for kind in _UNITS]


def overrulings(claim: str, item: str) -> dict[Stance, Probabilities]:
    """The readings that the encoder may not give this item, each with what to take in its place."""
    if _addresses_the_reader(item) and not _addresses_the_reader(claim):
        return dict.fromkeys(Stance, SETTLES_NOTHING)
    instead = {}
    if _uses_other_units(claim, item):
        instead[Stance.DISPUTES] = SETTLES_NOTHING
    if _only_repeats(claim, item):
        instead[Stance.SUPPORTS] = ONLY_RESTATES
    # Trained to distrust repetition, the encoder also passes over a plain headline that reports the claim.
    if _restates(claim, item):
        instead[Stance.NEUTRAL] = ONLY_RESTATES
    return instead


def _addresses_the_reader(text: str) -> bool:
    # Patterns take Turkish's two for an `i`, and `casefold` does not.
    folded = text.replace("\u0130", "i").replace("\u0131", "i").casefold()
    return any(any(map(folded.__contains__, words)) and each.search(text) for words, each in _ADDRESSES_THE_READER)


def _uses_other_units(claim: str, item: str) -> bool:
    for kind, claimed in _read_claim(claim).units:
        given = {unit for unit in kind if unit.search(item)}
        if given and given.isdisjoint(claimed):
            return True
    return False


def _only_repeats(claim: str, item: str) -> bool:
    words = _read_claim(claim).words
    return all(map(item.lower().__contains__, words)) and _words(item) - _EMPHASIS == words


def _restates(claim: str, item: str) -> bool:
    _, stems, names, _ = _read_claim(claim)

    def enough(present: Container[str]) -> bool:
        has = present.__contains__
        return all(map(has, names)) and sum(map(has, stems)) >= RESTATED_SHARE * len(stems)

    # Most items lack the stems even as parts of words, which is quicker to see.
    if not (stems and enough(item.lower()) and enough(_stems(item))):
        return False
    if len(_REPORTED_OR_ASKED.findall(item)) > len(_REPORTED_OR_ASKED.findall(claim)):
        return False
    return bool(_NEGATION.search(item)) == bool(_NEGATION.search(claim))


class _Claim(NamedTuple):
    words: set[str]
    stems: set[str]
    names: set[str]  # Their stems.
    units: list[tuple[list[re.Pattern[str]], set[re.Pattern[str]]]]  # Each kind's, and those of them that it uses.


@lru_cache(CLAIMS_UNDER_WAY)
def _read_claim(claim: str) -> _Claim:
    kinds = _QUANTITIES if re.search(r"\d", claim) else []
    return _Claim(
        _words(claim) - _EMPHASIS,
        _stems(claim),
        _stems(" ".join(re.findall(r"\b[A-Z]\w*", claim[1:]))),
        [(kind, used) for kind in kinds if (used := {unit for unit in kind if unit.search(claim)})],
    )


def _words(text: str) -> set[str]:
    return {word for word in re.findall(r"\w+", text.lower()) if len(word) > 2 or word.isdigit()}


def _stems(text: str) -> set[str]:
    return {word[:STEM_LETTERS] for word in _words(text) if len(word) >= STEM_LETTERS or word.isdigit()}
