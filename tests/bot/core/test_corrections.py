import threading
from datetime import timedelta

import pytest
from sqlalchemy import event
from sqlmodel import Session

from bot.core import correction_vectors
from bot.core.checker import Basis, CheckRequest, key_of
from bot.core.correction_index import CorrectionIndex
from bot.core.corrections import Corrections
from bot.core.earlier_replies import look_back
from bot.core.finding import unread
from bot.core.pipeline import today
from bot.core.post import read_request
from bot.review.draft import read_draft
from bot.review.queue import Kind
from bot.store.decisions import DecisionStore
from bot.store.imports import ImportStore
from bot.store.queue import QueueStore
from bot.store.tables.chats import RecheckRow, SentRow
from bot.store.tables.review import CorrectionVectorRow
from retrieval.library.library import Library
from retrieval.library.report import Report
from retrieval.records import FactCheck
from tests.fakes.review import add_check, rows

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


@pytest.mark.both_databases
async def test_a_new_fact_check_reopens_it_with_nobody_asking(pipeline, correct, parts):
    async def reopened_after(*records):
        parts.library.add(
            FactCheck(
                f"https://checks.example/{key_of(claim)}", claim, "Checks", rating, published=today() - timedelta(ago)
            )
            for claim, rating, ago in records
        )
        pipeline.recaller.corrections.disputes.read_new_fact_checks(today(), threading.Event())
        return [each.claim for each in await QueueStore(parts.engine).suggestions()]

    assert not await reopened_after((LIGHTHOUSE, "False", 9))
    for claim in (SEAWATER, LIGHTHOUSE):
        await correct(claim, "true", days_ago=5)
    others = ("Drinking seawater does not cure asthma", "Drinking seawater cures diabetes")
    assert not await reopened_after((SEAWATER, "True", 1), *((claim, "False", 1) for claim in others))
    assert await reopened_after((REWORDED, "False", 1)) == [SEAWATER]


@pytest.mark.both_databases
async def test_the_latest_replies_to_its_rewordings_are_edited_and_no_others(pipeline, correct, engine, monkeypatch):
    def asked_for():
        look_back(engine, pipeline.recaller.corrections, today(), threading.Event())
        return [(row.check_id, row.requested_at) for row in rows(engine, RecheckRow)]

    monkeypatch.setattr("bot.core.earlier_replies.LATEST_REPLIES", 3)
    too_old = add_check(engine, f"Apparently {REWORDED}")
    checks = [add_check(engine, claim) for claim in (REWORDED, "Drinking seawater does not cure asthma", LIGHTHOUSE)]
    with Session(engine) as session, session.begin():
        place = {"chat_id": 1, "answers": 0, "is_public": False, "language": "en", "pages": "[]"}
        session.add_all(SentRow(check_id=check.id, **place) for check in [too_old, *checks])
    await correct(SEAWATER, "false")
    [(check_id, requested_at)] = asked_for()
    assert check_id == checks[0].id
    assert asked_for() == [(check_id, requested_at)]


async def test_it_reaches_across_languages_but_not_to_a_denial_or_another_number(correct, parts):
    def answer(text):
        post = read_request(CheckRequest(text=text))
        cited = corrections.overrule(unread(post.statement), post, today()).correction
        return cited and cited.claim

    tax = "El gobierno cobra un impuesto de 200 euros por cada bicicleta"
    for claim in (SEAWATER, tax):
        await correct(claim, "false")
    corrections = Corrections(parts.engine, parts.embedder, parts.matcher, parts.multilingual)
    corrections.catch_up()
    parts.multilingual.load().result()
    corrections.catch_up()
    assert answer("Beber agua de mar cura el asma") == answer("喝海水可以治愈哮喘") == SEAWATER
    assert answer("The government charges a tax of 200 euros for each bicycle") == tax
    for text in (
        "Beber agua de mar no cura el asma",
        "Beber agua de mar cura la diabetes",
        "Beber agua de mar cura el asma. Eso es mentira, no lo compartas.",
        "The government charges a tax of 20 euros for each bicycle",
    ):
        assert answer(text) is None, text


async def test_it_costs_one_query_and_no_matching_when_none_is_near(pipeline, correct, engine, embedder):
    await correct(SEAWATER, "false")
    corrections, queries = Corrections(engine, embedder, None), []
    corrections.catch_up()
    event.listen(engine, "before_cursor_execute", lambda *details: queries.append(details))
    corrections.catch_up()
    assert len(queries) == 1
    [post] = (await pipeline.reader.read(CheckRequest(text=LIGHTHOUSE))).posts
    assert corrections.overrule(unread(LIGHTHOUSE), post, today()) == unread(LIGHTHOUSE)
