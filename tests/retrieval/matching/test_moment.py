from datetime import date

import pytest

from retrieval.matching.moment import is_current, is_danger_warning, is_unplaced_danger_warning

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
    assert not is_current(None, claim, TODAY)


@pytest.mark.parametrize(
    "claim",
    [
        "Sugar kills",
        "Carl Wexler was frozen after he died",
        "Lola Marsh died in 1974",
        "A pharaoh died of a hippo bite in ancient Egypt",
        "Thousands have died from the vaccine",
        "You can be arrested for collecting rainwater",
        "Animals can predict earthquakes",
        "BREAKING: garlic cures flu. Share this today!",
        "I heard today that garlic cures flu",
    ],
)
def test_timeless_and_dated_claims_are_not(claim):
    assert is_current(None, claim, TODAY)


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
        (None, "Lola Marsh died in 2020", False),
        (None, "Lola Marsh was arrested in 2015", False),
        (date(2020, 2, 23), "Lola Marsh died in 2020", False),
        (date(2020, 3, 2), "Lola Marsh died in February 2020", True),
        (date(2020, 2, 23), "Lola Marsh died on Feb. 22, 2020", True),
        (date(2026, 5, 18), "Lola Marsh died in May 2026", True),
        (date(2024, 1, 1), "Burglaries are rising in Saltby", False),
        (date(2026, 1, 1), "Burglaries are rising in Saltby", True),
        (None, "Burglaries are rising in Saltby", True),
        (date(2019, 1, 1), "The council has voted to sell the pier", False),
        (None, "The council has voted to sell the pier", True),
        (date(2019, 1, 1), "Lola Marsh resigned in 2018", True),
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


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Active shooter at Northgate station, stay away", True),
        ("Don’t drink the water, it has been poisoned", True),
        ("The school is on fire, get out now", True),
        ("There is a bomb at the station, avoid the area", True),
        ("That curry was the bomb, don't miss it", False),
        ("Our striker is on fire tonight", False),
        ("The kids are on the loose now", False),
        ("Don't forget the active shooter drill today", False),
        ("Stay home if you feel ill", False),
    ],
)
def test_a_danger_warning_is_told_from_chat(claim, expected):
    assert is_danger_warning(claim) is expected
