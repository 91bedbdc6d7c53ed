"""Importing one file into the library."""

from collections.abc import Iterable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from retrieval.library.importing.claim_review import records_in
from retrieval.library.importing.dates import DateOrder, column_order
from retrieval.library.importing.documents import split_document
from retrieval.library.importing.fields import RawRecord, checked_records, checked_url
from retrieval.library.importing.json_stream import CHUNK_CHARACTERS, json_elements, json_lines
from retrieval.library.importing.spreadsheet import spreadsheet_records
from retrieval.library.library import Library
from retrieval.library.passages import Document
from retrieval.library.report import BrokenRecordError, LibraryError, Report

JSON_SUFFIXES = (".json", ".jsonld")
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
SPREADSHEET_SUFFIXES = (".csv", ".tsv")
DOCUMENT_SUFFIXES = (".md", ".markdown", ".txt")
SUFFIXES = JSON_SUFFIXES + JSON_LINES_SUFFIXES + SPREADSHEET_SUFFIXES + DOCUMENT_SUFFIXES
# These two kinds are read whole.
MAX_SPREADSHEET_MEGABYTES = 100
MAX_DOCUMENT_MEGABYTES = 5


def import_file(
    library: Library,
    path: Path,
    *,
    publisher: str = "",
    date_order: DateOrder | None = None,
    encoding: str = "utf-8-sig",
    url: str = "",
    published: date | None = None,
    show_progress: bool = False,
) -> Report:
    """The file's suffix decides how it is read. Raises LibraryError, and keeps whatever was stored before the fault.

    `publisher` and `date_order` apply to fact-checks, `url` and `published` to a document.
    """
    report, suffix = Report(), path.suffix.lower()
    try:
        _check_file(path, encoding)
        with path.open(encoding=encoding) as file, library.loading():
            if suffix in DOCUMENT_SUFFIXES:
                passages = split_document(file.read(), path.stem, is_markdown=suffix != ".txt")
                if not passages:
                    raise LibraryError("it holds no text.")
                return library.add_document(
                    Document(checked_url(url) or path.name, passages, checked_url(url), published)
                )
            if suffix in SPREADSHEET_SUFFIXES:
                rows = spreadsheet_records(file.read(), report)
                date_order = date_order or column_order({row.place: row.fields.get("published", "") for row in rows})
                records: Iterable[RawRecord] = tqdm(rows, path.name, unit=" rows", disable=not show_progress)
            else:
                records = _json_records(path, file, report, show_progress)
            library.add(checked_records(records, report, publisher, date_order), report)
            library.index_other_languages()
        if not report.accepted:
            raise LibraryError(f"it holds no usable fact-check: {report}")
    except (LibraryError, BrokenRecordError, OSError, UnicodeError) as error:
        kept = f"\n{report.accepted:,} records are in the library. Import the mended file to add the rest."
        raise LibraryError(f"{path}: {_explain(error, encoding)}{kept if report.accepted else ''}") from error
    return report


def _check_file(path: Path, encoding: str) -> None:
    size, suffix = path.stat().st_size, path.suffix.lower()
    if suffix not in SUFFIXES:
        raise LibraryError(f"only files ending in {', '.join(SUFFIXES)} can be imported. Save a spreadsheet as CSV.")
    for suffixes, limit in (
        (SPREADSHEET_SUFFIXES, MAX_SPREADSHEET_MEGABYTES),
        (DOCUMENT_SUFFIXES, MAX_DOCUMENT_MEGABYTES),
    ):
        if suffix in suffixes and size > limit * 10**6:
            raise LibraryError(f"a {suffix} file may have {limit} MB at most. Split it.")
    try:
        "".encode(encoding)  # Unlike a look-up, this refuses codecs such as hex.
    except LookupError as error:
        raise LibraryError(f"{encoding!r} is not an encoding. Common ones are utf-8, cp1252 and utf-16.") from error


def _json_records(path: Path, file: TextIO, report: Report, show_progress: bool) -> Iterator[RawRecord]:
    if path.suffix.lower() in JSON_LINES_SUFFIXES:
        elements = json_lines(file, report)
    else:
        elements = json_elements(iter(partial(file.read, CHUNK_CHARACTERS), ""))
    with tqdm(desc=path.name, total=path.stat().st_size, unit="B", unit_scale=True, disable=not show_progress) as bar:
        for record in records_in(elements, report):
            bar.update(file.buffer.tell() - bar.n)
            yield record


def _explain(error: Exception, encoding: str) -> str:
    if isinstance(error, UnicodeError):
        return (
            f"it is not {encoding.removesuffix('-sig')} text. Save it as UTF-8 (in a spreadsheet, 'CSV UTF-8'), "
            "or name its encoding: --encoding cp1252 for Windows in Western languages, or --encoding utf-16."
        )
    return f"{error.strerror}." if isinstance(error, OSError) else str(error)
