import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.search.results import plain_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<span class="m">Tea</span>pots &quot;work&quot;<br/>well', 'Teapots "work" well'),
        ("5 < 6 and x<y and y>z", "5 < 6 and x<y and y>z"),
        ("a\x00b\u202ec\ud800", "abc"),
        (None, ""),
    ],
)
def test_markup_becomes_text(markup, text):
    assert plain_text(markup) == text


@given(st.text(st.characters(), max_size=300))
def test_text_is_one_short_line_that_a_database_accepts(markup):
    text = plain_text(markup, 20)
    assert len(text) <= 20
    assert not {0, 10} & set(text.encode())
