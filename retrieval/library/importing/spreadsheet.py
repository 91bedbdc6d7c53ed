"""A community's own list of checked claims, as a spreadsheet saves it."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from retrieval.library.importing.fields import FIELD_NAMES, RawRecord, match_names
from retrieval.library.report import LibraryError, Report
from retrieval.lines import capped_lines

DELIMITERS = ",;\t|"
MAX_ROWS_ABOVE_HEADER = 30
MAX_LINES = 1_000_000
MAX_LINE_CHARACTERS = 1_000_000


class Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]
    names: dict[str, str]


def spreadsheet_records(
    text: str, report: Report, wanted: Mapping[str, Sequence[str]] = FIELD_NAMES
) -> list[RawRecord]:
    """Reads the whole table, so that a fault in it is known before anything is stored."""
    _check_size(text)
    header = _find_header(text, wanted)
    columns = {field: header.cells.index(name) for field, name in header.names.items()}
    for index, name in enumerate(header.cells):
        if name and index not in columns.values():
            report.warn(f"the column {name!r} is not used")
    records = []
    for line, cells in _rows(text, header.delimiter, is_strict=True, after_line=header.line):
        if cells == header.cells:
            continue
        if any(cells[len(header.cells) :]):
            report.skip(f"more cells than the header; put quotes around text with {header.delimiter!r}", f"line {line}")
        else:
            fields = {field: cells[index] for field, index in columns.items() if index < len(cells)}
            records.append(RawRecord(f"line {line}", fields))
    return records


def _check_size(text: str) -> None:
    """A row or a cell takes a hundred times the memory of its text."""
    for number, line in enumerate(capped_lines(io.StringIO(text, None), MAX_LINE_CHARACTERS + 1), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise LibraryError(f"line {number}: it is longer than {MAX_LINE_CHARACTERS:,} characters.")
        if number > MAX_LINES:
            raise LibraryError(f"it has more than {MAX_LINES:,} lines. Split it.")


def _find_header(text: str, wanted: Mapping[str, Sequence[str]]) -> Header:
    """The row and delimiter that give the most known column names. Titles and notes may stand above it."""
    candidates = []
    for delimiter in DELIMITERS:
        with suppress(LibraryError):
            for line, cells in islice(_rows(text, delimiter, is_strict=False), MAX_ROWS_ABOVE_HEADER + 1):
                if "claim" in (names := match_names(cells, wanted)):
                    candidates.append(Header(line, delimiter, cells, names))
    if not candidates:
        raise LibraryError(f"no column is called 'claim'. Add a header row with these names: {', '.join(wanted)}.")
    return max(candidates, key=lambda header: len(header.names))


def _rows(text: str, delimiter: str, is_strict: bool, after_line: int = 0) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, each with the line that it starts on."""
    lines = islice(io.StringIO(text, newline=""), max(0, after_line - 1), None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=is_strict)
    line = first_line = max(1, after_line)
    try:
        for row in reader:
            if line > after_line and any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = first_line + reader.line_num
    except csv.Error as error:
        if "field limit" in str(error):
            raise LibraryError(
                f"line {line}: a cell is longer than {csv.field_size_limit():,} characters, or its quotation mark is "
                "not closed."
            ) from error
        # Read leniently, an unclosed quote would swallow the rows after it into one cell.
        raise LibraryError(
            f"line {line}: a quotation mark is not closed or not doubled ({error}). "
            'Put quotes around the whole cell, and write any inside it as "".'
        ) from error
