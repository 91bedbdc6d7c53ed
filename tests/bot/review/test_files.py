import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.review import files
from bot.review.draft import read_draft
from bot.review.files import LineReport, as_csv, as_json_lines, read_drafts
from retrieval.library.report import LibraryError

_texts = st.lists(st.sampled_from([*"=+-@;,'\" \t\n＝", "SUM(A1)"]) | st.text(max_size=4), max_size=8).map("".join)
_evidence = st.lists(st.fixed_dictionaries({"title": _texts, "snippet": _texts}), max_size=2)
_lines = {"text": _texts.map("{}claim".format), "label": st.just("false"), "note": _texts, "evidence": _evidence}
drafts = st.fixed_dictionaries(_lines, optional={"claim_key": st.just("a" * 32)}).map(read_draft)


@given(drafts)
def test_an_export_is_read_back_as_it_was(draft):
    assert read_drafts(as_json_lines([draft]), ".jsonl", LineReport()) == [draft]
    assert read_drafts(as_csv([draft]).removeprefix("\ufeff"), ".csv", LineReport()) == [draft]


@given(drafts, st.sampled_from(",;"))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(draft, delimiter):
    cells = [cell for row in csv.reader(io.StringIO(as_csv([draft])), delimiter=delimiter) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".csv", "Our list\r\n\r\nClaim;Verdict\r\nThe pool, sadly, shuts;FALSE\r\n;\r\n"),
        (".tsv", "label\ttext\nFalsch\t The pool, sadly, shuts \n"),
        (".jsonl", '\r\n{"Text": "The pool, sadly, shuts", "label": false, "evidence": null},\r\n'),
        ("", '[\n {"text": "The pool, sadly, shuts",\n  "label": "False"}\n]'),
    ],
)
def test_files_as_people_save_them(suffix, text):
    assert read_drafts(text, suffix, LineReport()) == [read_draft({"text": "The pool, sadly, shuts", "label": "false"})]


def test_accents_as_a_mac_saves_them_are_the_same_claim():
    assert read_draft({"text": "Zu\u0308rich", "label": "true"}) == read_draft({"text": "Zürich", "label": "true"})


def test_too_many_records_are_refused_even_on_one_line(monkeypatch):
    monkeypatch.setattr(files, "MAX_RECORDS", 2)
    assert read_drafts("[{}, {}]", ".json", LineReport()) == []
    with pytest.raises(LibraryError, match="at most 2 records"):
        read_drafts("[{}, {}, {}]", ".json", LineReport())
