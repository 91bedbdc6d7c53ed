"""JSON of any size, one element at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

import ijson

from retrieval.library.report import LibraryError, Report
from retrieval.lines import capped_lines

MAX_RECORD_CHARACTERS = 10_000_000
MAX_DEPTH = 200
CHUNK_CHARACTERS = 2**16
TOO_LONG = f"longer than {MAX_RECORD_CHARACTERS:,} characters"
LIST_KEYS = ("dataFeedElement", "@graph", "itemListElement")
# The first branch passes good escapes. The second catches half a surrogate pair or a stray backslash.
ESCAPE = re.compile(
    r'(\\(?:["\\/bfnrt]|u(?i:d[89ab][0-9a-f]{2})\\u(?i:d[c-f][0-9a-f]{2})|u(?i:(?!d[89a-f])[0-9a-f]{4})))'
    r"|\\(?:u[0-9a-fA-F]{0,4})?"
)
LONGEST_ESCAPE = 12
DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

Events = Iterator[tuple[str, Any]]


def json_elements(chunks: Iterable[str]) -> Iterator[tuple[str, Any]]:
    """(place, value) for each member of a list, a feed or a graph, or for a lone object."""
    count = unyielded = 0

    def counted() -> Iterator[str]:
        """In small pieces, since the parser keeps all the events of one."""
        nonlocal unyielded
        for chunk in chunks:
            for start in range(0, len(chunk), CHUNK_CHARACTERS):
                if unyielded > MAX_RECORD_CHARACTERS:
                    raise LibraryError(f"record {count + 1:,} is {TOO_LONG}. Give the records as a plain list.")
                piece = chunk[start : start + CHUNK_CHARACTERS]
                unyielded += len(piece)
                yield piece

    mended = (chunk.encode() for chunk in without_broken_escapes(counted()) if chunk)
    try:
        events = ijson.basic_parse(ijson.from_iter(mended), multiple_values=True, use_float=True)
        for count, element in enumerate(_elements(events), 1):
            unyielded = 0
            yield f"record {count:,}", element
    except ijson.JSONError as error:
        where = f"after record {count:,}" if count else "before its first record"
        raise LibraryError(f"the JSON is broken or cut short {where} ({str(error).splitlines()[0]}).") from error


def json_lines(file: TextIO, report: Report) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(capped_lines(file, MAX_RECORD_CHARACTERS + 1), 1):
        if len(line) > MAX_RECORD_CHARACTERS:
            report.skip(TOO_LONG, f"line {number}")
        elif line.strip():
            try:
                yield f"line {number}", json.loads(line.rstrip().removesuffix(","), strict=False)
            except ValueError, RecursionError:
                report.skip("not valid JSON", f"line {number}")


def without_broken_escapes(chunks: Iterable[str]) -> Iterator[str]:
    """The Data Commons feed has them, and one would end the parse for every record after it."""
    held = ""
    for chunk in chunks:
        text = held + chunk
        # An escape may continue in the next chunk, so the cut goes before any that starts near the end.
        cut = max(0, len(text) - LONGEST_ESCAPE)
        cut = next((min(cut, escape.start()) for escape in ESCAPE.finditer(text) if escape.end() > cut), cut)
        yield ESCAPE.sub(r"\1", text[:cut])
        held = text[cut:]
    yield ESCAPE.sub(r"\1", held)


def _elements(events: Events) -> Iterator[Any]:
    for event, value in events:
        if event == "start_array":
            yield from _members(events)
        elif event == "start_map":
            yield from _object_or_its_list(events)
        else:
            yield value


def _object_or_its_list(events: Events) -> Iterator[Any]:
    whole, is_container = {}, False
    while (key := next(events))[0] != "end_map":
        first = next(events)
        if key[1] in LIST_KEYS and first[0] == "start_array":
            is_container = True
            yield from _members(events)
        else:
            whole[key[1]] = _value(first, events)
    if not is_container:
        yield whole


def _members(events: Events) -> Iterator[Any]:
    while (first := next(events))[0] != "end_array":
        yield _value(first, events)


def _value(first: tuple[str, Any], events: Events) -> Any:
    builder = ijson.ObjectBuilder()
    builder.event(*first)
    depth = DEPTH_CHANGES.get(first[0], 0)
    while depth:
        event, value = next(events)
        builder.event(event, value)
        depth += DEPTH_CHANGES.get(event, 0)
        if depth > MAX_DEPTH:
            raise LibraryError(f"the JSON is nested more than {MAX_DEPTH} deep.")
    return builder.value
