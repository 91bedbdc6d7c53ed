import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.posts.cleaning import clean, links_in
from retrieval.posts.sentences import sentences_of


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("⚠️ 𝐖𝐀𝐑𝐍𝐈𝐍𝐆 ⚠️ ｔｅａ cures flu‼️", "WARNING tea cures flu"),
        ("*Tea* cu\u200bres _flu_!!!", "Tea cures flu!"),
        ("5*3 is not 10² or 1½, at 20°C", "5*3 is not 10² or 1½, at 20°C"),
        ("See https://a.example/x?y=1 now\r\n\r\nplease\x00", "See now\nplease"),
    ],
)
def test_decoration_goes_and_meaning_stays(typed, plain):
    assert clean(typed) == plain


def test_links_lose_the_punctuation_after_them():
    assert links_in("(https://a.example/x), www.b.example.") == ["https://a.example/x", "https://www.b.example"]


def test_a_line_break_ends_a_sentence_unless_the_text_is_wrapped():
    wrapped = "The council of Eastwick has said again and again that it will\nnot close the pool."
    assert sentences_of(f"Hi all\n{wrapped} Dr. Li agrees.") == ["Hi all", wrapped.replace("\n", " "), "Dr. Li agrees."]


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_comes_out_storable_and_splittable(text):
    cleaned = clean(text)
    assert b"\0" not in cleaned.encode()
    assert all("\n" not in sentence for sentence in sentences_of(cleaned))
