import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.library.importing.spreadsheet import spreadsheet_records
from retrieval.library.report import LibraryError, Report

CELLS = st.text('ab é,;|"\t\n', max_size=12).map(lambda text: f"x{text}x")


@given(
    st.lists(st.tuples(CELLS, CELLS), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["", "sep=;\r\n", "Rumours we checked, 2024\r\n\r\n", "Claims\r\n"]),
)
def test_what_a_spreadsheet_writes_is_read_back(rows, delimiter, preamble):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(
        [("", " Verdict", "CLAIM "), *(("", *row) for row in rows), [""] * 3]
    )
    records = spreadsheet_records(preamble + file.getvalue(), Report())
    assert [(record.fields["rating"], record.fields["claim"]) for record in records] == rows


def test_shifted_rows_and_unknown_columns_are_reported():
    report = Report()
    records = spreadsheet_records('claim,our view\n"Two\nlines",no\nTea, they say, cures flu,no\nShort row\n', report)
    assert [record.place for record in records] == ["line 2", "line 5"]
    assert "more cells than the header" in str(report)
    assert "line 4" in str(report)
    assert "'our view' is not used" in str(report)


def test_an_unclosed_quote_does_not_swallow_rows():
    with pytest.raises(LibraryError, match="line 3: a quotation mark"):
        spreadsheet_records('claim,rating\nOne claim,True\n"Two claims,False\nThree claims,True\n', Report())
