import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.library.importing.json_stream import json_elements, json_lines, without_broken_escapes
from retrieval.library.report import LibraryError, Report

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-99, 99) | st.text(),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(max_size=3), values, max_size=3),
)
ESCAPES = st.lists(st.sampled_from(["\\", "\\\\", "\\ud83d", "\\ude00", "\\u00e9", "\\u12", "\\x", "n", " "]))


def in_chunks(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


@given(st.lists(VALUES, max_size=4), st.integers(1, 40))
def test_a_feed_reads_the_same_in_any_chunks(values, size):
    chunks = in_chunks(json.dumps({"name": "feed", "dataFeedElement": values, "more": [1]}), size)
    assert [value for _, value in json_elements(chunks)] == values


@given(ESCAPES.map("".join), st.integers(1, 20))
def test_any_escapes_are_mended_the_same_in_any_chunks(text, size):
    mended = "".join(without_broken_escapes(in_chunks(text, size)))
    assert mended == "".join(without_broken_escapes([text]))
    assert not any("\ud800" <= character <= "\udfff" for character in json.loads(f'"{mended}"'))


def test_records_come_before_the_feed_has_ended():
    chunks = iter(['{"dataFeedElement": [', *['{"number": 1},'] * 50, "null]}"])
    assert next(json_elements(chunks)) == ("record 1", {"number": 1})
    assert len(list(chunks)) > 40


def test_the_limit_is_on_each_record_and_not_on_the_file(monkeypatch):
    monkeypatch.setattr("retrieval.library.importing.json_stream.MAX_RECORD_CHARACTERS", 100)
    values, report = ["a" * 50] * 9 + ["a" * 500, "b"], Report()
    with pytest.raises(LibraryError, match="record 10 is longer"):
        list(json_elements(in_chunks(json.dumps(values), 20)))
    read = list(json_lines(io.StringIO("\n".join(map(json.dumps, values))), report))
    assert (len(read), read[-1], list(report.first_places.values())) == (10, ("line 11", "b"), ["line 10"])
