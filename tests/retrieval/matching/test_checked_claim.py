import pytest

from retrieval.matching.checked_claim import read_claim
from retrieval.records import FactCheck


def read(claim, publisher="PolitiFact", **fields):
    return read_claim(FactCheck("https://checks.example/1", claim, publisher, **fields))


@pytest.mark.parametrize(
    ("claim", "core"),
    [
        ("Says the pool is closing.", "the pool is closing."),
        ("Viral image-Says the pool is closing.", "the pool is closing."),
        ("Owen Tully-“The pool is closing.”", "The pool is closing."),
        ("In May 2020, the pool closed.", "the pool closed."),
        ("A viral video shows the pool closing.", "the pool closing."),
        ("Is the pool closing?", "the pool is closing"),
    ],
)
def test_a_publishers_habits_are_taken_off(claim, core):
    assert read(claim).core == core


def test_a_double_barrelled_name_is_no_speaker():
    assert read("Mia Cole-Baines resigned.", "Snopes").core == "Mia Cole-Baines resigned."


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("“I cut taxes.”", True),
        ("Says he cut taxes.", True),
        ("We have the lowest taxes.", True),
        ("Owen Tully said, “I cut taxes.”", False),
        ("It is illegal to cut taxes.", False),
    ],
)
def test_some_claims_need_their_speaker(claim, expected):
    assert read(claim).needs_speaker is expected


def test_the_title_or_rating_can_tell_of_a_picture():
    claim = "A shark swam down a street."
    assert read(claim, title="Is This a Real Photo of a Street Shark?").is_of_media
    assert read(claim, rating="Miscaptioned").is_of_media
    assert not read("Video games cause violence.").is_of_media


def test_only_a_question_that_agrees_with_the_claim_is_its_short_form():
    claim = "Senator Owen Tully sold his farm to a mining company."
    assert read(claim, title="Did Owen Tully Sell His Farm?").headline == "Owen Tully Sold His Farm"
    assert not read(claim, title="No, Owen Tully Didn't Sell His Farm").headline
    assert not read("Owen Tully never sold his farm.", title="Did Owen Tully Sell His Farm?").headline
