import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from retrieval.library.library import Counts, Library
from retrieval.records import FactCheck

pytestmark = pytest.mark.both_databases

GARLIC = FactCheck("https://checks.example/garlic", "Garlic cures influenza.", "Checks", "False")
MOON = FactCheck("https://checks.example/moon", "The moon landing was staged.", "Checks", "False")
BRIDGE = FactCheck("https://checks.example/bridge", "The bridge has closed.", "Checks", "True", title="Qwyzzle repairs")
TAX = FactCheck("https://checks.example/tax", "Income tax doubles in May.", "Checks", published=date(2024, 2, 1))
FOUR = [GARLIC, MOON, BRIDGE, TAX]


def numbered(count):
    return [FactCheck(f"https://checks.example/{n}", f"Bus route {n} is cancelled.", "Checks") for n in range(count)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Apollo astronauts never went there", MOON), ("qwyzzle", BRIDGE), ("Is income tax going up?", TAX)],
)
def test_search_finds_by_meaning_and_by_words(library, text, expected):
    library.add(FOUR)
    assert [hit.fact_check for hit in library.search(text, 1)] == [expected]


@pytest.mark.parametrize("others", [[], FOUR[1:], numbered(40)])
def test_scores_tell_a_match_from_noise_at_any_size(library, others):
    library.add([GARLIC, *others])
    match, noise = library.search("garlic cures the flu", 1)[0], library.search("see you at lunch", 1)[0]
    assert match.score > 8
    assert noise.score < 5


def test_cosine_is_the_embedders(library, embedder):
    library.add([GARLIC])
    query, claim = embedder.embed(["onions heal colds", GARLIC.claim])
    assert library.search("onions heal colds", 5)[0].cosine == pytest.approx(query @ claim, abs=0.01)


def test_nothing_to_search_or_to_search_for(library):
    assert library.search("garlic", 5) == library.search_documents("garlic", 5) == []
    library.add(FOUR)
    assert library.search(" \0\ud800", 5) == library.search("garlic", 0) == []
    assert len(library.search("the ?!", 99)) == 4


def test_adding_again_and_restarting_embed_nothing(library, engine, watched):
    library.add(FOUR)
    before = library.search("garlic", 4)
    watched.texts.clear()
    restarted = Library(engine, watched)
    assert (restarted.add(FOUR).unchanged, restarted.reindex()) == (4, 0)
    assert restarted.search("garlic", 4) == before
    assert watched.texts == ["garlic"]


def test_a_changed_rating_updates_without_embedding(library, watched, stored):
    library.add([TAX])
    watched.texts.clear()
    respelled = replace(TAX, url="http://www.checks.example/tax/?utm_source=x", rating="Mixed")
    assert library.add([replace(respelled, published=None)]).updated == 1
    assert stored() == [respelled]
    assert watched.texts == []


def test_one_page_holds_several_claims_and_repeats_are_counted(library, stored):
    records = [GARLIC, replace(MOON, url=GARLIC.url), replace(GARLIC, rating="True")]
    first, second = library.add(records), library.add(records)
    assert (first.added, first.skipped.total(), second.updated, second.unchanged) == (2, 1, 0, 2)
    assert stored() == records[:2]


def test_unstorable_text_and_placeholder_dates_are_cleaned(library, stored):
    library.add([replace(GARLIC, claim="Garlic\0 cures\n influenza\udc00.", published=date(1970, 8, 22))])
    assert stored() == [GARLIC]


def test_another_process_sees_additions_changes_and_removals(library, other_library):
    library.add([GARLIC, MOON])
    assert len(other_library.search("qwyzzle", 9)) == 2
    retitled = replace(GARLIC, title="Zorblat remedy")
    library.add([BRIDGE, retitled])
    assert library.remove(MOON.url) == 1
    assert [hit.fact_check for hit in other_library.search("zorblat garlic", 9)] == [retitled, BRIDGE]
    assert len(other_library.search(MOON.claim, 2)) == 2
    assert other_library.counts() == Counts(fact_checks=2, summaries=0, documents=0, passages=0)


def test_writers_and_searchers_run_at_once(library, other_library, monkeypatch):
    monkeypatch.setattr("retrieval.library.fact_checks.BATCH_RECORDS", 4)
    library.add([GARLIC])
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(writer.add, numbered(24)) for writer in (library, other_library, library)]
        found = list(pool.map(lambda _: library.search("garlic", 1)[0].fact_check, range(10)))
    assert found == [GARLIC] * 10
    assert sum(writer.result().added for writer in writers) == 24
    assert len(library.search("bus", 99)) == 25


def test_another_embedder_makes_its_own_vectors(library, engine, watched):
    library.add(FOUR)
    watched.name = "multilingual"
    newer = Library(engine, watched)
    assert newer.search("garlic", 1) == []
    assert (newer.reindex(), newer.reindex()) == (4, 0)
    assert newer.search("garlic", 1)[0].fact_check == GARLIC
    assert len(library.search("garlic", 9)) == 4


def test_importing_the_library_does_not_import_torch():
    code = "import sys, retrieval.library.syncing.sync, retrieval.library.tables; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
