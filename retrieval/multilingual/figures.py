"""Numbers and dates as English writes them."""

import re
import unicodedata
from functools import cache

from babel.dates import get_day_names, get_month_names
from text_to_num import alpha2digit

from retrieval.matching.words import MONTHS

SPELT_OUT = frozenset({"es", "pt", "fr", "de", "it"})  # Those whose number words text2num reads.
ARTICLES_BELOW = 1.5  # "Un" and "uma" are seldom numbers.

_GROUPED = re.compile(r"(?<![\d.,])\d{1,3}(?:[. ]\d{3})+(?!\d)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?(?!\d))")
_SCALED = re.compile(r"(?<![\d.,])(\d{1,9}(?:\.\d+)?) (1(?:000){1,4})\b")
_ORDINAL = re.compile(r"(?<=\d)(?:\.?[ºªoa]s?|ème|ère|er)\b|(?<=\b\d)\.(?= \w)")

_DIGITS = "零〇一二两兩三四五六七八九"
_MYRIADS = {"万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
_NUMERAL = rf"(?:\d{{1,15}}+(?:\.\d{{1,15}}+)?+|[{_DIGITS}十百千万萬亿億]){{1,16}}"
_COUNTED = "个個人名位年月日号號天周週岁歲倍次例起台臺头頭只隻家所座条條种種辆輛架元块塊美欧歐吨噸米度级級小公分多余餘"
# Elsewhere these characters are parts of words: 四川, 三星, 千万别, 十分.
_CHINESE_NUMBER = re.compile(
    rf"百分之({_NUMERAL})|(?![万萬]|千[万萬]|十分[^钟鐘]|一[起台家])(?=\d|{_NUMERAL}[{_COUNTED}])(?<!\d)({_NUMERAL})"
)
_CHINESE_DATE = re.compile(r"(?<!\d)(1[0-2]|0?[1-9])月(?:(\d\d?)[日号號])?")


def in_digits(text: str, language: str) -> str:
    """Dates come out in English words."""
    if language == "zh":
        text = _CHINESE_NUMBER.sub(_chinese_digits, re.sub(r"(?<=\d),(?=\d{3})", "", text))
        return _CHINESE_DATE.sub(lambda day: f" in {MONTHS[int(day[1]) - 1]} {day[2] or ''} ", text)
    text = _DECIMAL_COMMA.sub(".", _GROUPED.sub(lambda number: re.sub(r"\D", ",", number[0]), text))
    names = _calendar(language)
    text = re.sub(r"(?:(?<=\d)\. )?(?:\bde )?([^\W\d][\w-]*)", lambda word: names.get(word[1], word[0]), text)
    if language in SPELT_OUT:
        text = _DECIMAL_COMMA.sub(".", alpha2digit(text, language, threshold=ARTICLES_BELOW))
    text = _SCALED.sub(lambda number: _written(float(number[1]) * int(number[2])), text)
    return _ORDINAL.sub("th", text)


@cache
def _calendar(language: str) -> dict[str, str]:
    """Cased as the language writes them, so that Julio stays a name."""
    names: dict[str, str] = {}
    for context in ("format", "stand-alone"):
        names |= {name: f" of {MONTHS[at - 1]}" for at, name in get_month_names("wide", context, language).items()}
        english = get_day_names("wide", context, "en")
        names |= {name: english[at] for at, name in get_day_names("wide", context, language).items()}
    return names


def _chinese_digits(found: re.Match[str]) -> str:
    numeral = found[1] or found[2]
    if all(sign in _DIGITS for sign in numeral):  # A year is read digit by digit.
        numeral = "".join(_written(_value(sign)) for sign in numeral)
    elif not numeral.isascii():
        numeral = _written(_sum_of(numeral))
    return f"{numeral}%" if found[1] else numeral


def _sum_of(numeral: str) -> float:
    total = section = digit = 0.0
    for sign in re.findall(r"\d+(?:\.\d+)?|[^\d.]", numeral):
        if myriad := _MYRIADS.get(sign):
            section, digit = section + digit, 0
            total, section = (total + section * myriad if myriad < total else (total + section) * myriad), 0
        elif sign in "十百千":
            section, digit = section + (digit or 1) * _value(sign), 0
        else:
            digit = _value(sign)
    return total + section + digit


def _value(sign: str) -> float:
    return float(sign) if sign[0].isdecimal() else unicodedata.numeric(sign, 2)  # Unicode has no value for 两.


def _written(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".")
