from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.library.entries import Entries
from retrieval.library.importing.documents import MAX_PASSAGE_CHARACTERS, split_document
from retrieval.library.importing.files import import_file
from retrieval.library.passages import Passage
from retrieval.library.report import LibraryError
from retrieval.library.tables import PassageRow
from retrieval.records import Evidence

POOL = "The swimming pool stays open until 2030."
BINS = "Rubbish is collected every Tuesday."


@pytest.fixture
def notice(tmp_path):
    (tmp_path / "notice.md").write_text(f"# Eastwick council\n\n{POOL}\n\n{BINS}\n")
    return tmp_path / "notice.md"


def test_markdown_becomes_plain_passages_under_their_headings():
    text = (
        "Intro.\n# Town\n## Pool\nIt is **open**,\nsee [here](https://a.example).\n## Fees\n|Who|Fee|\n|-|-|\n|Child|2|"
    )
    assert split_document(text, "file", is_markdown=True) == [
        Passage("file", "Intro."),
        Passage("Town: Pool", "It is open, see here."),
        Passage("Town: Fees", "Who: Child; Fee: 2"),
    ]


@given(st.lists(st.sampled_from(["The pool ", "is shut. ", "\n\n", "\r\n", "x" * 300, "池は閉鎖。", "Dr. No? "])))
def test_passages_are_short_and_lose_nothing(pieces):
    texts = [passage.text for passage in split_document("".join(pieces), "file", is_markdown=False)]
    assert all(0 < len(text) <= MAX_PASSAGE_CHARACTERS for text in texts)
    assert "".join("".join(texts).split()) == "".join("".join(pieces).split())


@pytest.mark.both_databases
def test_only_related_passages_are_evidence(library, notice):
    url, day = "https://eastwick.example/notice", date(2024, 3, 1)
    import_file(library, notice, url=url, published=day)
    found = library.search_documents("They are closing our swimming pool", 5)
    assert found == [Evidence("Eastwick council", POOL, url, day, "library", trusted=True)]
    assert library.search_documents("Garlic cures influenza", 5) == library.search("pool", 5) == []


@pytest.mark.both_databases
def test_a_new_edition_replaces_the_old(library, other_library, watched, notice):
    import_file(library, notice)
    assert other_library.search_documents(POOL, 5)[0].snippet == POOL
    assert import_file(library, notice).unchanged == 2
    notice.write_text(notice.read_text().replace("2030", "2035"))
    report = import_file(library, notice)
    assert (report.added, report.warnings.total()) == (1, 1)
    assert len(watched.texts) == 3
    assert [found.snippet for found in other_library.search_documents(POOL, 5)] == [POOL.replace("2030", "2035")]
    assert (library.counts().documents, library.remove("notice.md"), library.counts().passages) == (1, 2, 0)


@pytest.mark.both_databases
def test_a_document_may_have_more_passages_than_a_statement_has_values(engine, embedder):
    entries, keys = Entries(PassageRow, embedder), [str(number) for number in range(70_000)]
    with engine.begin() as connection:
        entries.store(connection, {keys[-1]: entries.encode([POOL])[POOL]})
        assert entries.present(connection, keys) == {keys[-1]}
        entries.discard(connection, keys)
        assert entries.present(connection, keys[-1:]) == set()


@pytest.mark.parametrize("is_markdown", [False, True])
def test_a_long_paragraph_is_cut_only_between_sentences(is_markdown):
    texts = [passage.text for passage in split_document(f"{POOL} " * 400, "file", is_markdown)]
    assert all(text.endswith("2030.") for text in texts)
    assert " ".join(texts) == " ".join([POOL] * 400)


def test_a_link_by_reference_and_a_long_heading():
    text = f"# {'a' * 1000}\nSee [the notice][1].\n\n[1]: https://a.example"
    assert split_document(text, "file", is_markdown=True) == [Passage("a" * 300, "See the notice.")]


@pytest.mark.parametrize(("text", "is_markdown"), [("a\n\n" * 4, False), ("- " * 9 + "a", True)])
def test_too_many_paragraphs_are_refused(monkeypatch, text, is_markdown):
    for module in ("documents", "markdown"):
        monkeypatch.setattr(f"retrieval.library.importing.{module}.MAX_PARAGRAPHS", 3)
    with pytest.raises(LibraryError, match="more than 3 paragraphs"):
        split_document(text, "file", is_markdown)
