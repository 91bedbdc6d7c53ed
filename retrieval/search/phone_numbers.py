"""Removes phone numbers, and keeps the sums, dates and years that a claim is about.

Phone libraries need the country to recognise a local number, and a forwarded post has none. So this goes by shape,
and in doubt removes: a lost figure weakens one search, while a leaked number cannot be taken back.
"""

import re
import unicodedata

MIN_DIGITS = 7
MIN_DIGITS_AFTER_CUE = 5  # Emergency numbers such as 112 are nobody's own.
CONTEXT_CHARS = 30

_DASH = "[-‐‑‒–—−]"
_NUMBER = re.compile(
    rf"""
    \d{{1,3}}(?:,\d{{2,3}})*,\d{{3}}(?!\d)      # 1,500,000 and 15,00,000
    | (?<=[^\W\d]-)\d{{1,2}}(?=\ )              # COVID-19 does not begin the next number
    | (?P<vanity>\b1-8\d\d-[A-Z0-9-]{{7,}})
    | (?P<run>\(?(?:\+\ ?)?\d+(?:(?:\ ?{_DASH}\ ?|[./\ ]|\ ?\(|\)\ ?{_DASH}?)\d+)*\)?)
    """,
    re.VERBOSE,
)
_YEAR = r"(?:1[5-9]|20)\d\d"
_DAY = r"(?:[0-2]?\d|3[01])"
_DATE = rf"(?:{_YEAR}[-./]{_DAY}[-./]{_DAY}|{_DAY}[-./]{_DAY}[-./]{_YEAR})"
_YEARS = rf"1\d{{3}} ?- ?{_YEAR}|{_YEAR}(?: ?[-/] ?{_YEAR})+|{_YEAR}[-/]\d\d"
_CALENDAR = re.compile(rf"(?<![^ (])(?:{_DATE}(?: ?- ?{_DATE})?|{_YEARS}|\({_YEAR}\))(?![^ )])")
_LEADING_YEARS = re.compile(rf"^(?:{_DAY} )?(?:{_YEAR}(?: |$))+")
_QUANTITY = re.compile(
    r"""
    [1-9]\d?(?:[ .]\d{3}){2} | [1-9]\d{0,2}(?:[ .]\d{3})*[ .]000    # 1 234 567 and 300.000.000
    | [1-9]\d{6} | [1-9]\d{4,5}000 | [1-9]\d*00000                  # Too short or too round for a phone
    | \d{1,2}\.\d+ | [1-9]\d{3,}\.\d{1,2}                           # Decimals
    | [1-9]\d*00(?:[ ]000)*[ ]?-[ ]?[1-9]\d*0(?:[ ]?00|[ ]000)+     # Ranges of round numbers
    """,
    re.VERBOSE,
)
_CUE_BEFORE = re.compile(
    r"\b(?:call|dial|ring|text|sms|tel|telephone|phone|mobile|fax|whatsapp|contact|helpline|hotline)"
    r"(?: (?:me|us|him|her|them|now|on|at|number|no|is))*\W*$",
    re.I,
)
_SUM_BEFORE = re.compile(r"(?:[$€£¥₹₦₱₽]|\b(?:rs|usd|eur|gbp|inr)\.?) ?$", re.I)
_UNIT_AFTER = re.compile(
    r" ?(?:[€%]|(?:dollars|euros|pounds|rupees|people|votes|cases|deaths|doses|tonnes|tons|km|miles|m/s)\b)", re.I
)


def without_phone_numbers(text: str) -> str:
    """Expects single spaces between words."""
    return _NUMBER.sub(_kept_part, text)


def _kept_part(match: re.Match[str]) -> str:
    if not match["run"]:
        return " " if match["vanity"] else match[0]
    run = "".join(str(unicodedata.decimal(character, character)) for character in re.sub(_DASH, "-", match[0]))
    if "+" in run:
        return " " if _digits_in(run) >= MIN_DIGITS else match[0]
    before = match.string[max(0, match.start() - CONTEXT_CHARS) : match.start()]
    after = match.string[match.end() : match.end() + CONTEXT_CHARS]
    if not _is_phone_number(_CALENDAR.sub("", run).strip(" ()"), before, after):
        return match[0]
    return f" {' '.join(_CALENDAR.findall(run))} "


def _is_phone_number(number: str, before: str, after: str) -> bool:
    if _SUM_BEFORE.search(before) or _UNIT_AFTER.match(after):
        return False
    if _CUE_BEFORE.search(before):
        return _digits_in(number) >= MIN_DIGITS_AFTER_CUE
    number = _LEADING_YEARS.sub("", number)
    return _digits_in(number) >= MIN_DIGITS and not _QUANTITY.fullmatch(number)


def _digits_in(text: str) -> int:
    return sum(character.isdecimal() for character in text)
