"""Dates as feeds, people and spreadsheets write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from dateutil import parser

from retrieval.library.report import LibraryError

DateOrder = Literal["day-first", "month-first"]

YEAR_LAST = re.compile(r"(\d{1,2}) ?([/. -]) ?(\d{1,2}) ?\2 ?(\d{4}|\d{2})\b")
SPREADSHEET_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
SPREADSHEET_EPOCH = date(1899, 12, 30)
MAX_CHARACTERS = 80
# Parsing against two defaults that differ in every part shows whether the text gave all three.
DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))


def parse_date(text: str, order: DateOrder | None = None) -> date | None:
    """None unless the text names exactly one day."""
    if len(text) > MAX_CHARACTERS:
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text).date()
    if serial := SPREADSHEET_SERIAL.fullmatch(text):
        return SPREADSHEET_EPOCH + timedelta(days=int(serial[1]))
    if order is None and _is_ambiguous(text):
        return None
    is_day_first = bool(YEAR_LAST.match(text)) and order == "day-first"
    try:
        days = {parser.parse(text, default=day, dayfirst=is_day_first, ignoretz=True).date() for day in DEFAULTS}
    except ValueError, ArithmeticError:
        return None
    return days.pop() if len(days) == 1 else None


def column_order(dates_by_place: Mapping[str, str]) -> DateOrder | None:
    """The order that a column's own dates prove, such as 25/12/2024. Raises if it is needed and not proved."""
    proved = {order for text in dates_by_place.values() if (order := _proved_order(text))}
    if len(proved) == 1:
        return proved.pop()
    for place, text in dates_by_place.items():
        if _is_ambiguous(text):
            raise LibraryError(
                f"{place}: the date {text!r} could have its day or its month first. Write dates as 2024-12-31, "
                "or import with --date-order day-first or --date-order month-first."
            )
    return None


def _is_ambiguous(text: str) -> bool:
    parts = YEAR_LAST.match(text)
    return bool(parts and int(parts[1]) != int(parts[3]) and max(int(parts[1]), int(parts[3])) <= 12)


def _proved_order(text: str) -> DateOrder | None:
    if not (parts := YEAR_LAST.match(text)) or max(int(parts[1]), int(parts[3])) <= 12 or not parse_date(text):
        return None
    return "day-first" if int(parts[1]) > 12 else "month-first"
