from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from retrieval.languages import is_foreign
from retrieval.matching.checked_claim import read_claim
from retrieval.matching.post import read_post
from retrieval.matching.vetoes import Reading, Stakes, is_vetoed
from retrieval.records import FactCheck

FRAGMENTS = [
    "Did",
    "is it true",
    "Lind",
    "said",
    "not",
    "?",
    ".",
    "\n",
    '"',
    "@",
    "#",
    "_",
    "5",
    "ß",
    "İ",
    "share",
    "-",
]


def test_a_quoted_tweet_gives_up_its_author_and_date():
    post = read_post("#SaveOurSchools says @PetraLind — Owen Tully (@otully) May 1, 2020")
    assert (post.text, post.author) == ("Save Our Schools says Petra Lind.", "Owen Tully")
    assert post.written == date(2020, 5, 1)


def test_padding_and_shouting_are_taken_off():
    assert read_post("URGENT: LILIES KILL CATS! Please share with everyone").text == "Lilies kill cats!"


def test_a_wrapped_line_keeps_its_negation():
    assert read_post("It is not so that\nlilies kill cats").sentences == ("It is not so that lilies kill cats",)


def test_a_passage_is_found_deep_in_a_post():
    post = read_post("The weather has been lovely this week. " * 40 + "Lilies kill cats. Be careful.")
    passage = post.passage("Lilies are toxic to cats")
    assert passage.endswith("Lilies kill cats. Be careful.")
    assert len(passage.split()) <= 60


def test_names_do_not_make_english_foreign():
    assert not is_foreign("Xiadani Quispe joins Ajax Amsterdam")
    assert is_foreign("los lirios no matan a los gatos")


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS)).map(" ".join))
def test_whatever_is_called_a_hoax_is_vetoed(text):
    post = read_post(f"{text}\nThat is a hoax.")
    claim = read_claim(FactCheck("", text, "PolitiFact", title=text))
    assert is_vetoed(Reading(post, post, post), claim, Stakes.LINK)
