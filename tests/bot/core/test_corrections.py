from datetime import timedelta

import pytest
from sqlalchemy import event

from bot.core import correction_vectors
from bot.core.checker import Basis, CheckRequest, key_of
from bot.core.correction_index import CorrectionIndex
from bot.core.corrections import Corrections
from bot.core.finding import unread
from bot.core.pipeline import today
from bot.review.draft import read_draft
from bot.review.queue import Kind
from bot.store.decisions import DecisionStore
from bot.store.imports import ImportStore
from bot.store.queue import QueueStore
from bot.store.tables.review import CorrectionVectorRow
from retrieval.library.library import Library
from retrieval.library.report import Report
from retrieval.records import FactCheck
from tests.fakes.review import rows

SEAWATER, REWORDED = "Drinking seawater cures asthma", "Asthma can be cured by drinking seawater"
LIGHTHOUSE = "Tarn has the oldest lighthouse in the county"


@pytest.fixture
async def pipeline(parts):
    parts.library = Library(parts.engine, parts.embedder)
    async with parts.pipeline() as pipeline:
        yield pipeline


@pytest.fixture
async def check(parts, pipeline):
    async with parts.desk_for(pipeline) as desk:
        yield lambda text: desk.check(CheckRequest(text=text))


@pytest.fixture
def correct(engine):
    def correct(text, label, days_ago=0, **fields):
        draft = read_draft({"text": text, "label": label, "approved": today() - timedelta(days_ago)} | fields)
        return ImportStore(engine, "terminal").approve([draft], Report())

    return correct


async def test_it_answers_its_claim_and_rewordings_at_once_and_nothing_else(check, correct, engine):
    flagged = "My aunt Zelda swears that the sea fixed her lungs"
    assert (await check(SEAWATER)).basis is Basis.NONE
    decision = await correct(SEAWATER, "false", note="It harms", claim_key=key_of(flagged))
    for text in (SEAWATER, f"URGENT!! {SEAWATER.upper()} 😱", REWORDED, flagged, f"The bus is late. {REWORDED}."):
        result = await check(text)
        assert (result.verdict, result.basis, result.claim_verdicts) == ("false", "correction", ["false"]), text
        assert (result.correction.claim, result.correction.note) == (SEAWATER, "It harms")
        assert "bus" not in result.about
    for text in (
        "Drinking seawater does not cure asthma",
        "Drinking seawater cures diabetes",
        f"{SEAWATER}. That is a hoax, do not share it.",
        f"{flagged}. That is false.",
    ):
        assert (await check(text)).correction is None, text
    await DecisionStore(engine, "terminal").undo(decision.id)
    assert (await check(SEAWATER)).correction is None


async def test_only_a_refutation_covers_a_post_that_says_more(check, correct):
    for text, label in (
        (LIGHTHOUSE, "true"),
        (SEAWATER, "unverified"),
        ("The Norbury ferry costs a fortune", "no_claim"),
    ):
        await correct(text, label)
        assert (await check(text)).verdict == label
        longer = await check(f"{text}. The mayor stole 4 million pounds from the harbour fund.")
        assert longer.verdict == "unverified"
        assert any("mayor" in claim for claim in longer.claims)
    assert (await check(SEAWATER)).basis is Basis.CORRECTION
    assert (await check(f"{LIGHTHOUSE} and its keeper is a murderer")).verdict == "unverified"


async def test_a_large_import_is_found_by_words_at_once_and_by_meaning_soon(pipeline, correct, parts, monkeypatch):
    monkeypatch.setattr(correction_vectors, "EMBEDDED_AT_A_TIME", 1)
    for text in ("Sugar makes children hyperactive", SEAWATER, LIGHTHOUSE):
        await correct(text, "false")
    assert (await pipeline.check(CheckRequest(text=REWORDED))).correction.claim == SEAWATER
    assert len(rows(parts.engine, CorrectionVectorRow)) == 1
    await pipeline.check(CheckRequest(text=REWORDED))
    restarted = CorrectionIndex(parts.engine, parts.embedder)
    restarted.catch_up()
    assert [each.id for each in restarted.near("Kids go hyper after sweets")] == [1]


async def test_the_newest_wins_in_any_wording(check, correct):
    await correct(SEAWATER, "false", days_ago=3)
    await correct(REWORDED, "mixed")
    assert [(await check(text)).verdict for text in (SEAWATER, REWORDED)] == ["mixed", "mixed"]


@pytest.mark.parametrize(("days_ago", "verdict"), [(1, "false"), (30, "unverified")])
async def test_a_claim_of_the_moment_is_not_answered_for_ever(check, correct, days_ago, verdict):
    await correct("Singer Mara Voss has died", "false", days_ago)
    for text in ("Singer Mara Voss has died", "Mara Voss, the singer, has died"):
        assert (await check(text)).verdict == verdict, text


@pytest.mark.both_databases
async def test_only_a_newer_fact_check_that_disagrees_reopens_it(check, correct, parts):
    def publish(rating, days_ago):
        day = today() - timedelta(days_ago)
        parts.library.add([FactCheck("https://checks.example/1", SEAWATER, "Checks", rating, published=day)])

    await correct(SEAWATER, "true", days_ago=5)
    for rating, days_ago in (("False", 9), ("True", 1)):
        publish(rating, days_ago)
        assert (await check(SEAWATER)).basis is Basis.CORRECTION
    publish("False", 1)
    result, [reopened] = await check(SEAWATER), await QueueStore(parts.engine).suggestions()
    assert (result.verdict, result.basis) == ("false", "fact_check")
    assert (reopened.kind, reopened.reason) == (Kind.REOPENED, "https://checks.example/1")

    await DecisionStore(parts.engine, "terminal").approve(reopened.key, read_draft({"text": SEAWATER, "label": "true"}))
    assert (await check(SEAWATER)).basis is Basis.CORRECTION
    assert not await QueueStore(parts.engine).suggestions()


async def test_it_costs_one_query_and_no_matching_when_none_is_near(pipeline, correct, engine, embedder):
    await correct(SEAWATER, "false")
    corrections, queries = Corrections(engine, embedder, None), []
    corrections.catch_up()
    event.listen(engine, "before_cursor_execute", lambda *details: queries.append(details))
    corrections.catch_up()
    assert len(queries) == 1
    [post] = (await pipeline.reader.read(CheckRequest(text=LIGHTHOUSE))).posts
    assert corrections.overrule(unread(LIGHTHOUSE), post, today()) == unread(LIGHTHOUSE)
