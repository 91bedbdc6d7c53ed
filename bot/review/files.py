"""Corrections in files: JSON Lines, and CSV that is safe to open in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from bot.review.draft import Draft, read_draft
from retrieval.library.importing.dates import DateOrder, column_order
from retrieval.library.importing.fields import FIELD_NAMES, match_names
from retrieval.library.importing.files import SPREADSHEET_SUFFIXES
from retrieval.library.importing.json_stream import json_elements, json_lines
from retrieval.library.importing.spreadsheet import spreadsheet_records
from retrieval.library.report import BrokenRecordError, LibraryError, Report

MAX_RECORDS = 1_000_000
COLUMNS = ("text", "label", "note", "url", "approved", "evidence", "claim_key")
_NAMES = {
    "claim": ("text", *FIELD_NAMES["claim"]),
    "label": ("label", *FIELD_NAMES["rating"]),
    "note": ("note", "notes", *FIELD_NAMES["description"]),
    "url": FIELD_NAMES["url"],
    "approved": ("approved",),
    "evidence": ("evidence",),
    "claim_key": ("claimkey",),
}
# Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
_FORMULA = r"""(?=['"\s]*[-=+@＝＋－＠])"""
_UNGUARDED, _GUARDED = re.compile(f"(^|;){_FORMULA}"), re.compile(f"(^|;)'{_FORMULA}")


@dataclass
class LineReport(Report):
    """Names every line that was skipped, where the library's names the first of each kind."""

    bad_lines: list[str] = field(default_factory=list)

    def skip(self, cause: str, place: str = "") -> None:
        self.bad_lines.append(f"{place}: {cause}")


def as_json_lines(drafts: Iterable[Draft]) -> str:
    return "".join(json.dumps(draft.as_line()) + "\n" for draft in drafts)


def as_csv(drafts: Iterable[Draft]) -> str:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for draft in drafts:
        cells = draft.as_line() | {"evidence": json.dumps(draft.evidence, ensure_ascii=False) if draft.evidence else ""}
        writer.writerow({name: _UNGUARDED.sub(r"\1'", cell) for name, cell in cells.items()})
    return "\N{BYTE ORDER MARK}" + file.getvalue()  # Or Excel does not read it as UTF-8.


def read_drafts(text: str, suffix: str, report: Report, date_order: DateOrder | None = None) -> list[Draft]:
    """One for each claim. Raises `LibraryError` if the file as a whole cannot be read."""
    records = list(_records(text, suffix, report))
    date_order = date_order or column_order({place: str(fields.get("approved") or "") for place, fields in records})
    drafts: dict[str, Draft] = {}
    for place, fields in records:
        try:
            draft = read_draft({**fields, "text": fields.get("claim")}, date_order)
        except BrokenRecordError as error:
            report.skip(str(error), place)
            continue
        if draft.claim_key in drafts:
            report.warn("the claim is on an earlier line too, and the later one counts", place)
        drafts[draft.claim_key] = draft
    return list(drafts.values())


def _records(text: str, suffix: str, report: Report) -> Iterator[tuple[str, Mapping[str, Any]]]:
    if suffix in SPREADSHEET_SUFFIXES:
        for place, cells in spreadsheet_records(text, report, _NAMES):
            yield place, {name: _GUARDED.sub(r"\1", cell) for name, cell in cells.items()}
        return
    names_of = cache(lambda keys: match_names(keys, _NAMES))
    is_whole = suffix == ".json" or (text.lstrip().startswith("[") and text.rstrip().endswith("]"))
    values = json_elements([text]) if is_whole else json_lines(io.StringIO(text, None), report)
    for count, (place, value) in enumerate(values, 1):
        if count > MAX_RECORDS:
            raise LibraryError(f"A file may have at most {MAX_RECORDS:,} records. Split it.")
        if isinstance(value, dict):
            yield place, {ours: value[theirs] for ours, theirs in names_of(tuple(value)).items()}
        else:
            report.skip('not an object like {"text": "…", "label": "false"}', place)
