from datetime import date

import pytest

from retrieval.matching.moment import is_current, is_tied_to_a_moment, is_unplaced_danger_warning

TODAY = date(2026, 5, 20)


@pytest.mark.parametrize(
    "claim",
    [
        "Singer Lola Marsh has died",
        "RIP Lola Marsh",
        "lola marsh is dead",
        "Lola Marsh died after a fall at her home",
        "Lola Marsh, mayor since 2009, was arrested",
        "Police arrested the governor",
        "Schools in Northgate are closed today",
        "Northgate is being evacuated",
        "An earthquake has hit Saltby",
        "The government has declared a nationwide curfew",
    ],
)
def test_news_is_tied_to_a_moment(claim):
    assert is_tied_to_a_moment(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "Sugar kills",
        "Carl Wexler was frozen after he died",
        "Lola Marsh died in 1994",
        "A pharaoh died of a hippo bite in ancient Egypt",
        "Thousands have died from the vaccine",
        "You can be arrested for collecting rainwater",
        "Animals can predict earthquakes",
        "BREAKING: garlic cures flu. Share this today!",
        "I heard today that garlic cures flu",
    ],
)
def test_timeless_and_dated_claims_are_not(claim):
    assert not is_tied_to_a_moment(claim)


@pytest.mark.parametrize(
    ("published", "claim", "expected"),
    [
        (date(2026, 5, 17), "Lola Marsh has died", True),
        (date(2025, 5, 20), "Lola Marsh has died", False),
        (None, "Lola Marsh has died", False),
        (date(2026, 5, 15), "Schools are closed today", False),
        (date(2021, 3, 1), "Lola Marsh died in May 2026", False),
        (date(2026, 1, 5), "Lola Marsh died in May 2026", False),
        (date(2021, 3, 1), "Lola Marsh died in 2020", True),
        (None, "Garlic cures flu", True),
        (date(1999, 1, 1), "Garlic cures flu", True),
    ],
)
def test_only_its_own_time_decides_a_claim(published, claim, expected):
    assert is_current(published, claim, TODAY) is expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("There is an active shooter at the mall, stay inside", True),
        ("THE DAM HAS BURST, EVACUATE NOW", True),
        ("Don't drink the tap water, it has been poisoned", True),
        ("Warning: men in a white van are kidnapping children in our area", True),
        ("There is an active shooter at the mall in Northgate, stay inside", False),
        ("active shooter in northgate, stay inside", False),
        ("Warning: headphones cause memory loss", False),
        ("Do not put garlic in your ear", False),
    ],
)
def test_a_danger_needs_a_place(claim, expected):
    assert is_unplaced_danger_warning(claim) is expected
