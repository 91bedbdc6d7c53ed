import io

from hypothesis import given
from hypothesis import strategies as st

from retrieval.lines import capped_lines


@given(st.text("ab\n"), st.integers(1, 5))
def test_each_line_comes_once_and_cut_to_the_limit(text, limit):
    expected = [line[:limit] for line in text.splitlines(keepends=True)]
    assert list(capped_lines(io.StringIO(text), limit)) == expected
    assert list(capped_lines(io.BytesIO(text.encode()), limit)) == [line.encode() for line in expected]
