import json

from hypothesis import given
from hypothesis import strategies as st

from retrieval.library.importing.json_stream import json_elements, without_broken_escapes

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
