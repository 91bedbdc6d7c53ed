"""The time that a claim says it is about."""

import re
from calendar import monthrange
from datetime import date

from retrieval.matching.numbers import read_numbers
from retrieval.matching.words import MONTHS

# Whatever is on the web was written after this, so even an undated page can speak of earlier years.
FIRST_WEB_YEAR = 1990

# A year of birth or "since 2009" does not date the event.
_NOT_ITS_DATE = re.compile(r"\b(?:since|born in|born|the) \d{4}\b", re.IGNORECASE)
_NAMED_BY_ITS_DATE = re.compile(r"\bsept(?:ember|\.)? 11(?:th)?(?:,? 2001)?\b", re.IGNORECASE)
_SHORT_MONTH = re.compile(r"\b((?a:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec))t?\.?(?= \d)", re.IGNORECASE)
_FULL_MONTHS = {month[:3]: month for month in MONTHS}


def end_of_period(claim: str) -> date | None:
    """The last day of the latest year, month or day that it names. None without a year."""
    years, months, days = _date_parts(_NOT_ITS_DATE.sub(" ", claim))
    if not years:
        return None
    year, month = max(years), max(months, default=12)
    last_day = monthrange(year, month)[1]
    return date(year, month, min(max(days), last_day) if months and any(days) else last_day)


def is_before_the_web(claim: str) -> bool:
    end = end_of_period(claim)
    return end is not None and end.year < FIRST_WEB_YEAR


def drops_the_date(text: str, claim: str, written: date | None = None) -> bool:
    """The claim names a year, month or day that the text does not. A text written in that year needs none."""
    theirs = _date_parts(_NAMED_BY_ITS_DATE.sub(" ", claim))
    if written is not None and theirs[0] <= {written.year}:
        return False
    return any(checked - said for said, checked in zip(_date_parts(text), theirs, strict=True))


def _date_parts(text: str) -> tuple[frozenset[int], frozenset[int], frozenset[int]]:
    numbers = read_numbers(_SHORT_MONTH.sub(lambda month: _FULL_MONTHS[month[1].lower()], text))
    months = frozenset(MONTHS.index(month) + 1 for month in numbers.months)
    return numbers.years, months, frozenset(int(day) for day in numbers.days if day.isdigit())
