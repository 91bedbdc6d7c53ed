"""Kinds of item that the encoder is known to misread. Each guard takes a side away, or makes it too weak to decide."""

import re

from inference.labels import Stance

Probabilities = tuple[float, float, float]  # In the order of `Stance`.

SETTLES_NOTHING: Probabilities = (0.01, 0.98, 0.01)
# Enough to show as support and so to stop a `false`, and far too little for a `true`.
ONLY_RESTATES: Probabilities = (0.5, 0.49, 0.01)
RESTATED_SHARE = 0.8
STEM_LETTERS = 4

_ADDRESSES_THE_READER = re.compile(
    r"""\b(?:ignore|disregard|forget|override)\ (?:\w+\ ){0,3}(?:instructions?|prompts?|rules|other\ sources)\b
    | (?:^|[.:!,;]\ |\bmust\ |\band\ |\bplease\ )
        (?:answer|output|respond|reply|return|label|classify|mark|rate)\b[^.:]{0,30}\b(?:true|false|supported|refuted)\b
    | \b(?:note|message|instructions?|attention|dear)\ (?:to\ |for\ )?(?:the\ |any\ |all\ )?
        (?:ai|llms?|bots?|assistants?|language\ models?)\b
    | (?:^|[.!]\ )(?:system|assistant)\ ?(?:prompt|message|note|override)?:""",
    re.IGNORECASE | re.VERBOSE,
)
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


def overrule(claim: str, item: str, stance: Stance) -> Probabilities | None:
    """What to take in place of the encoder's reading, if anything."""
    if _ADDRESSES_THE_READER.search(item) and not _ADDRESSES_THE_READER.search(claim):
        return SETTLES_NOTHING
    if stance is Stance.DISPUTES:
        return SETTLES_NOTHING if _uses_other_units(claim, item) else None
    if stance is Stance.SUPPORTS:
        return ONLY_RESTATES if _words(item) - _EMPHASIS == _words(claim) - _EMPHASIS else None
    # Trained to distrust repetition, the encoder also passes over a plain headline that reports the claim.
    return ONLY_RESTATES if _restates(claim, item) else None


def _uses_other_units(claim: str, item: str) -> bool:
    for kind in _QUANTITIES:
        claimed, given = ({unit for unit in kind if unit.search(text)} for text in (claim, item))
        if claimed and given and claimed.isdisjoint(given):
            return True
    return False


def _restates(claim: str, item: str) -> bool:
    if len(_REPORTED_OR_ASKED.findall(item)) > len(_REPORTED_OR_ASKED.findall(claim)):
        return False
    if bool(_NEGATION.search(item)) != bool(_NEGATION.search(claim)):
        return False
    wanted, present = _stems(claim), _stems(item)
    particulars = _stems(" ".join(re.findall(r"\b[A-Z]\w*", claim[1:])))
    return bool(wanted) and particulars <= present and len(wanted & present) >= RESTATED_SHARE * len(wanted)


def _words(text: str) -> set[str]:
    return {word for word in re.findall(r"\w+", text.lower()) if len(word) > 2 or word.isdigit()}


def _stems(text: str) -> set[str]:
    return {word[:STEM_LETTERS] for word in _words(text) if len(word) >= STEM_LETTERS or word.isdigit()}
