from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.library.importing.documents import MAX_PASSAGE_CHARACTERS, split_document
from retrieval.library.importing.files import import_file
from retrieval.library.passages import Passage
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


def test_only_related_passages_are_evidence(library, notice):
    url, day = "https://eastwick.example/notice", date(2024, 3, 1)
    import_file(library, notice, url=url, published=day)
    found = library.search_documents("They are closing our swimming pool", 5)
    assert found == [Evidence("Eastwick council", POOL, url, day, "library", trusted=True)]
    assert library.search_documents("Garlic cures influenza", 5) == library.search("pool", 5) == []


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
