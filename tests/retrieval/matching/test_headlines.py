import pytest

from retrieval.matching.headlines import checks_another_claim
from retrieval.records import Evidence

CLAIM = "Minister Hugo Baines closed 60 schools in Northgate."


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Fact check: Minister Petra Lind did not close 60 schools in Northgate", True),
        ("No, Hugo Baines didn't close 600 schools", True),
        ("No, Baines didn't close 60 schools in Saltby", True),
        ("Claim that Lind closed 60 schools is false", True),
        ("FACT CHECK: Video does not show Baines closing schools", True),
        ("Fact check: Baines did not close 60 schools | Example News", False),
        ("No, Hugo Baines didn't close schools in Northgate", False),
        ("Baines closed 6 schools in Northgate", False),
    ],
)
def test_only_fact_checks_of_something_else_are_flagged(title, expected):
    assert checks_another_claim(CLAIM, Evidence(title)) is expected


def test_the_address_can_tell_that_it_is_a_fact_check():
    evidence = Evidence("Did Petra Lind close 60 schools?", url="https://news.example/fact-check/lind")
    assert checks_another_claim(CLAIM, evidence)
