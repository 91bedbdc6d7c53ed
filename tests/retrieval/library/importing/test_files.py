import json
from datetime import date

import pytest

from retrieval.library.importing.files import import_file
from retrieval.library.report import LibraryError
from retrieval.records import FactCheck
from tests.fakes.feeds import claim_review, data_feed

URL = "https://checks.example/tea"
REVIEW = claim_review(URL, "Café tea cures flu", datePublished="2024-02-01")
EXPECTED = FactCheck(URL, "Café tea cures flu", "Checks", "False", published=date(2024, 2, 1))
FLAT = {"claim": EXPECTED.claim, "url": URL, "publisher": "Checks", "rating": "False", "published": "2024-02-01"}


@pytest.fixture
def load(library, tmp_path):
    def load(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_file(library, tmp_path / name, **options)

    return load


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("feed.json", data_feed(REVIEW)),
        ("list.json", "\ufeff" + json.dumps([REVIEW])),
        ("single.JSON", json.dumps(REVIEW, indent=2)),
        ("graph.jsonld", json.dumps({"@graph": [{"@type": "WebPage"}, REVIEW]})),
        ("escape.json", json.dumps([REVIEW]).replace("flu", "flu\\udc00")),
        ("reviews.jsonl", f"\r\n{json.dumps(REVIEW)}\r\n"),
        ("flat.jsonl", json.dumps(FLAT) + ",\n"),
        ("ours.csv", f"\ufeffClaim;Verdict;Link;Checked by;Date\r\n{EXPECTED.claim};False;{URL};Checks;1 Feb 2024\r\n"),
    ],
)
def test_every_format_gives_the_same_record_once(load, stored, name, content):
    first, second = load(name, content), load(name, content)
    assert (first.added, second.added, second.updated, second.unchanged) == (1, 0, 0, 1)
    assert stored() == [EXPECTED]


@pytest.mark.both_databases
def test_broken_records_are_counted_by_cause(load, stored):
    broken = [{"item": None}, claim_review(URL, ""), claim_review(URL, "The"), claim_review("mailto:a", "Tea is bad")]
    report = load("mixed.jsonl", "\n".join(["{oops", *map(json.dumps, [*broken, REVIEW])]))
    assert (len(report.skipped), report.skipped.total(), stored()) == (5, 5, [EXPECTED])
    assert "1 skipped: the claim is only a fragment (first: line 4)" in str(report)


def test_an_ambiguous_date_stores_nothing_until_it_is_settled(load, stored):
    content = "claim,date\nTea is banned,2024-03-01\nTea cures flu,01/02/2024\n"
    with pytest.raises(LibraryError, match=r"line 3.*'01/02/2024'.*--date-order"):
        load("ours.csv", content)
    assert stored() == []
    load("ours.csv", content, date_order="month-first", publisher="Our club")
    assert stored()[0] == FactCheck("", "Tea cures flu", "Our club", published=date(2024, 1, 2))


def test_a_streamed_record_with_an_ambiguous_date_is_undated_and_reported(load, stored):
    content = json.dumps(FLAT | {"published": "01/02/2024"})
    assert "(first: line 1, '01/02/2024')" in str(load("flat.jsonl", content))
    assert stored()[0].published is None
    assert load("flat.jsonl", content, date_order="day-first").updated == 1
    assert stored() == [EXPECTED]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_not_guessed(load, stored, encoding):
    content = "claim\nCafé tea cures flu\n".encode(encoding)
    with pytest.raises(LibraryError, match=f"--encoding {encoding}"):
        load("ours.csv", content)
    load("ours.csv", content, encoding=encoding)
    assert stored()[0].claim == EXPECTED.claim


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ours.xlsx", "PK", "Save a spreadsheet as CSV"),
        ("empty.json", "", "broken or cut short"),
        ("page.json", "<html>", "before its first record"),
        ("other.json", '{"a": 1}', "no usable fact-check"),
        ("ours.csv", "a,b\n1,2\n", "no column is called 'claim'"),
        pytest.param("deep.json", "[" * 202, "nested more than 200", id="deep"),
        pytest.param("rows.csv", "\n" * 1_000_001, "more than 1,000,000 lines", id="rows"),
        pytest.param("wide.csv", "claim" + "," * 1_000_000, "line 1: it is longer", id="wide"),
        pytest.param("cell.csv", "claim\n" + "a" * 140_000, "line 2: a cell is longer", id="cell"),
        ("empty.md", " \n", "no text"),
        pytest.param("huge.txt", "x" * 5_000_001, "5 MB at most", id="huge"),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(load, library, stored, name, content, message):
    library.add([EXPECTED])
    with pytest.raises(LibraryError, match=f"{name}: .*{message}"):
        load(name, content)
    assert stored() == [EXPECTED]
    assert not library.is_loading()


def test_a_missing_file(library, tmp_path):
    with pytest.raises(LibraryError, match="No such file"):
        import_file(library, tmp_path / "absent.csv")


def test_a_cut_file_keeps_the_records_before_the_cut(load, stored):
    whole = data_feed(REVIEW, claim_review(URL, "Tea is banned"))
    with pytest.raises(LibraryError, match="after record 1"):
        load("feed.json", whole[:-40])
    assert stored() == [EXPECTED]
    assert load("feed.json", whole).added == 1


def test_progress_and_loading_are_shown(load, other_library, watched, capsys):
    embed, seen = watched.embed, []
    watched.embed = lambda texts: (seen.append(other_library.is_loading()), embed(texts))[1]
    load("feed.json", data_feed(REVIEW), show_progress=True)
    assert seen == [True]
    assert "feed.json: 100%" in capsys.readouterr().err


def test_a_codec_that_is_not_for_text_is_no_encoding(load):
    with pytest.raises(LibraryError, match="'hex' is not an encoding"):
        load("ours.csv", "claim", encoding="hex")


def test_an_entity_of_thousands_of_digits_stays_as_written(load, stored):
    load("feed.json", json.dumps(REVIEW | {"description": f"&#65;&#{'9' * 5000};"}))
    assert stored()[0].description.startswith("A&#999")
