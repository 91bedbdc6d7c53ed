import json
from datetime import date

import pytest

from retrieval.library.starter import STARTER_FILE
from retrieval.matching.post import read_post
from retrieval.matching.timing import is_of_its_time, may_have_changed
from retrieval.records import FactCheck

TODAY = date(2026, 5, 20)
OLD = date(2018, 3, 1)


def check(claim, published=OLD, rating="False"):
    return FactCheck("https://checks.example/1", claim, "Example Checks", rating, published=published)


@pytest.mark.parametrize(
    "claim",
    [
        "Burglaries are on the rise in Saltby",
        "Rents in Saltby have doubled",
        "Norland has the lowest birth rate in Europe",
        "The unemployment rate is 9 percent",
        "Petrol is at an all-time high",
        "Harlow Shoes filed for bankruptcy",
        "Petra Lind has tested positive for flu",
        "Petra Lind is running for governor in 2020",
        "A malaria vaccine is now available",
        "Owen Tully is stepping down",
        "Cannabis is legal in Norland",
        "Norland banned fireworks",
        "Petra Lind won the election",
        "The council has voted to sell the pier",
    ],
)
def test_what_can_change_needs_a_recent_check(claim):
    post = read_post(claim)
    assert may_have_changed(check(claim), post, TODAY)
    assert may_have_changed(check(claim, None), post, TODAY)
    assert not may_have_changed(check(claim, date(2025, 9, 1)), post, TODAY)


@pytest.mark.parametrize(
    ("claim", "rating"),
    [
        ("Garlic cures flu", "False"),
        ("Mount Corran is the highest mountain in the world", "False"),
        ("Norland banned radios in 1931", "False"),
        ("Owen Tully stepped down in 2016", "False"),
        ("Petra Lind won the 2018 election", "False"),
        ("Norland banned fireworks", "True"),
    ],
)
def test_age_alone_voids_nothing(claim, rating):
    assert not may_have_changed(check(claim, rating=rating), read_post(claim), TODAY)


@pytest.mark.parametrize(
    ("claim", "text", "expected"),
    [
        ("Saltby flooded in 2017", "Saltby flooded", True),
        ("In June 2017, Saltby flooded", "Saltby flooded in 2017", True),
        ("Saltby flooded", "Saltby flooded in 2024", True),
        ("Saltby flooded in 2017", "In 2017 Saltby flooded", False),
        ("Saltby flooded in 2017", "Saltby flooded — Owen Tully (@otully) June 1, 2017", False),
        ("A poet foretold the September 11 attacks", "A poet foretold 9/11", False),
    ],
)
def test_a_rating_holds_only_for_the_date_that_was_checked(claim, text, expected):
    assert may_have_changed(check(claim), read_post(text), TODAY) is expected


@pytest.mark.parametrize(
    ("claim", "published", "expected"),
    [
        ("Lola Marsh died in 2021.", date(2022, 2, 1), True),
        ("Lola Marsh died in 2021.", date(2021, 2, 1), False),
        ("Lola Marsh died in 2021.", None, False),
        ("Lola Marsh is dead.", None, False),
        ("Lola Marsh died on or around Jan. 3, 2021.", date(2022, 2, 1), False),
    ],
)
@pytest.mark.parametrize("text", ["Lola Marsh died in 2021", "We lost Lola Marsh in 2021"])
def test_a_death_in_a_year_is_refuted_only_after_it_and_for_all_of_it(claim, published, expected, text):
    assert is_of_its_time(check(claim, published), read_post(text), TODAY) is expected


def test_no_starter_claim_has_lost_its_verdict():
    for line in map(json.loads, STARTER_FILE.read_bytes().splitlines()):
        fact_check, post = check(line["claim"], None, line["rating"]), read_post(line["claim"])
        assert is_of_its_time(fact_check, post, TODAY), line["claim"]
        assert not may_have_changed(fact_check, post, TODAY), line["claim"]
