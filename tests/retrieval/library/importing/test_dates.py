from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.library.importing.dates import column_order, parse_date
from retrieval.library.report import LibraryError

DAYS = st.dates(date(2000, 1, 1), date(2040, 1, 1))


@given(DAYS, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y-%m-%dT23:00:00-05:00", "%d %b %Y", "%B %d, %Y", "%d-%b-%y"]))
def test_clear_dates_are_read_whatever_the_order(day, form):
    assert {parse_date(day.strftime(form), order) for order in (None, "day-first", "month-first")} == {day}


@given(DAYS, st.sampled_from([("%d/%m/%Y", "day-first"), ("%m/%d/%y 0:00", "month-first"), ("%d.%m.%y", "day-first")]))
def test_an_order_is_followed_and_never_guessed(day, form_and_order):
    form, order = form_and_order
    assert parse_date(day.strftime(form), order) == day
    assert parse_date(day.strftime(form)) in (day, None)


@pytest.mark.parametrize("text", ["", "2024", "March 2024", "soon", "31/31/2024", "9" * 30, "01/02/2024"])
def test_what_names_no_single_day_is_undated(text):
    assert parse_date(text) is None


def test_a_spreadsheets_serial_number():
    assert parse_date("45323") == date(2024, 2, 1)


def test_a_column_can_prove_its_order_or_contradict_itself():
    column = {"line 2": "01/02/2024", "line 3": "25/12/2023"}
    assert column_order(column) == "day-first"
    with pytest.raises(LibraryError, match="line 2"):
        column_order(column | {"line 4": "12/25/2023"})
