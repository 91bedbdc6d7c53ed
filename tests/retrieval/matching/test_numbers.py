import pytest

from retrieval.matching.numbers import read_numbers


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("forty-two schools", "42 schools"),
        ("$1.5 million", "1,500,000 dollars"),
        ("$2bn", "two billion dollars"),
        ("20%", "twenty per cent"),
        ("COVID-19 spreads", "covid spreads"),
        ("on 3 June 2020", "on June 3rd, 2020"),
        ("it may fall", "it falls"),
    ],
)
def test_spellings_of_one_number_agree(one, other):
    assert read_numbers(one) == read_numbers(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("2 million", "2 billion"),
        ("1.5 percent", "15 percent"),
        ("by a fifth", "by half"),
        ("since 1998", "since 2018"),
        ("in May", "in June"),
        ("on Monday", "on Friday"),
        ("$300 a month", "$300 a week"),
        ("£300", "$300"),
        ("rose by 30%", "rose to 30%"),
        ("over 70", "younger than 70"),
    ],
)
def test_other_numbers_conflict(one, other):
    assert read_numbers(one).conflict_with(read_numbers(other))


def test_a_year_is_an_addition_to_a_quantity_not_a_conflict():
    dated, plain = read_numbers("60 schools closed in 2020"), read_numbers("60 schools closed")
    assert (dated.conflict_with(plain), dated.add_to(plain), plain.add_to(dated)) == (False, True, False)
