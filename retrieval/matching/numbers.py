"""The quantities and dates that a text names, however it writes them."""

import re
from dataclasses import dataclass

from text_to_num import alpha2digit

from retrieval.matching.words import MONTHS, WEEKDAYS, words

_SCALES = {"k": 1e3, "thousand": 1e3, "lakh": 1e5, "m": 1e6, "mil": 1e6, "million": 1e6, "crore": 1e7}
_SCALES |= {"b": 1e9, "bn": 1e9, "billion": 1e9, "trillion": 1e12}
_FRACTIONS = {
    "(?:a |one[ -])?half": "50",
    "(?:a|one)[ -]third": "33",
    "two[ -]thirds": "67",
    "(?:a|one)[ -]quarter": "25",
    "three[ -]quarters": "75",
    "(?:a|one)[ -]fifth": "20",
    "(?:a|one)[ -]tenth": "10",
    "(?:a )?dozen": "12",
    "twice|doubl(?:e|ed|es|ing)": "2",
    "tripl(?:e|ed|es|ing)": "3",
}
_UNITS = {
    "percent": r"%|per ?cent\b",
    "points": r"(?:\d|percentage) points?\b",
    "dollars": r"\$|\bdollars?\b",
    "pounds": r"£|\bpounds?\b",
    "euros": r"€|\beuros?\b",
    "rupees": r"₹|\brupees?\b|\brs\.? ?\d",
    "miles": r"\d ?(?:miles?|mph)\b",
    "kilometres": r"\d ?(?:km|kph|kilomet)",
} | {
    span: rf"(?:\d|\b(?:an?|per|every|each))[ -]{span}s?\b"
    for span in ("minute", "hour", "day", "week", "month", "year")
}
_BOUNDS = {
    "by": "by",
    "to": r"(?:r[io]sen?|rises|rising|f[ae]ll\w*|drop\w*|(?:in|de)creas\w+|grew|jump\w*|cut|down) to",
    "over": "over|above|(?:more|older|higher) than",
    "under": "under|below|(?:less|fewer|younger|lower) than",
}
_NOT_A_QUANTITY = re.compile(
    r"\bcovid[ -]?19\b|\b(?:no|any|some|every) one\b"
    r"|\bone (?:of|or more)\b|\b(?:hundreds|thousands|millions)\b|\bfirst\b"
)
_NUMBER = re.compile(rf"(?<![\w.])(\d+(?:,\d{{2,3}})*(?:\.\d+)?)(?:[ -]?({'|'.join(_SCALES)})s?\b)?")
_ORDINAL = re.compile(r"\b(\d+)(?:st|nd|rd|th)\b")
_SCALED = re.compile(r"(\d) (?=thousand|million|billion)")
_DAY = re.compile(
    rf"\b(?:(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]*\.? (\d\d?)(?:st|nd|rd|th)?"
    rf"|(\d\d?)(?:st|nd|rd|th)? (?:of )?(?:{'|'.join(MONTHS)}))\b"
)
_YEAR = re.compile(r"(?<![\d$£€,.])\b(1[0-9]\d\d|20\d\d)s?\b(?![,.]\d| ?%| (?:people|dead|died|killed))")
_AMBIGUOUS_MONTH = re.compile(r"\b(?:in|of|since|until|by|from|this|next|last|\d+) (may|march)\b|\b(may|march) \d")


@dataclass(frozen=True, slots=True)
class Numbers:
    quantities: frozenset[float]
    years: frozenset[int]
    months: frozenset[str]
    days: frozenset[str]
    units: frozenset[str]
    ordinals: frozenset[str]
    bounds: frozenset[str]  # "By", "to", "over" or "under" before a number.

    def conflict_with(self, other: Numbers) -> bool:
        """Each has a value of one kind that the other lacks."""
        kinds = zip((*self._kinds(), self.bounds), (*other._kinds(), other.bounds), strict=True)
        return any(mine - theirs and theirs - mine for mine, theirs in kinds)

    def add_to(self, other: Numbers) -> bool:
        return any(mine - theirs for mine, theirs in zip(self._kinds(), other._kinds(), strict=True))

    def _kinds(self) -> tuple[frozenset[object], ...]:
        return self.quantities, self.years, self.months, self.days, self.units, self.ordinals


def read_numbers(text: str) -> Numbers:
    text = _NOT_A_QUANTITY.sub(" ", text.lower())
    all_words = set(words(text))
    months = all_words & set(MONTHS) - {"may", "march"}
    months |= {before or after for before, after in _AMBIGUOUS_MONTH.findall(text)}
    days = {before or after for before, after in _DAY.findall(text)} | (all_words & WEEKDAYS)
    years = frozenset(map(int, _YEAR.findall(text)))
    text = _YEAR.sub(" ", _DAY.sub(" ", text))
    for fraction, value in _FRACTIONS.items():
        text = re.sub(rf"\b(?:{fraction})\b", value, text)
    # Joined, so that "38 million" does not become "38 1000000".
    text = alpha2digit(_SCALED.sub(r"\1", text), "en", threshold=0)
    ordinals, text = frozenset(_ORDINAL.findall(text)), _ORDINAL.sub(" ", text)
    quantities = {
        round(float(digits.replace(",", "")) * _SCALES.get(scale, 1), 4) for digits, scale in _NUMBER.findall(text)
    }
    bounds = frozenset(bound for bound, pattern in _BOUNDS.items() if re.search(rf"\b(?:{pattern}) [$£€]?\d", text))
    units = {unit for unit, pattern in _UNITS.items() if quantities and re.search(pattern, text)}
    return Numbers(frozenset(quantities), years, frozenset(months), frozenset(days), frozenset(units), ordinals, bounds)
