import asyncio

import pytest
from sqlmodel import Session

from bot.core.checker import Platform, key_of
from bot.review.draft import read_draft
from bot.review.queue import DecisionError, Filters, queue_of
from bot.store.access import now
from bot.store.checks import CheckStore
from bot.store.corrections import CorrectionStore, reopen
from bot.store.decision_log import LogStore
from bot.store.decisions import DecisionStore
from bot.store.members import MemberStore
from bot.store.queue import QueueStore
from bot.store.tables.chats import RecheckRow
from bot.store.tables.corrections import CorrectionRow
from tests.fakes.review import POOL, add_flag, rows

pytestmark = pytest.mark.both_databases

KEY = key_of(POOL)


@pytest.fixture
def decisions(engine):
    return DecisionStore(engine, "terminal")


def draft(label="false", text="The pool will shut"):
    return read_draft({"text": text, "label": label})


async def waiting(engine):
    return queue_of(await QueueStore(engine).suggestions())


async def live(engine):
    return [each.label for each in await CorrectionStore(engine).live()]


async def test_independent_chats_and_a_good_record_come_first(engine, decisions):
    add_flag(engine, member=1)
    add_flag(engine, member=2, should_be="mixed")
    await decisions.approve(KEY, draft())
    add_flag(engine, "From a proven member", member=1)
    add_flag(engine, "From a member who was wrong", member=2)
    for n in range(10, 15):
        add_flag(engine, "From one crowded chat", member=n, chat=-1, minutes_ago=1)
        add_flag(engine, "From one busy member", member=3, chat=-n, minutes_ago=2)
    for n in (20, 21):
        add_flag(engine, "From two chats", member=n, chat=-n, minutes_ago=3)
    order = ["two chats", "a proven member", "one crowded chat", "one busy member", "a member who was wrong"]
    assert [item.newest.claim.removeprefix("From ") for item in await waiting(engine)] == order


async def test_approving_and_undoing_outdate_caches_and_earlier_replies(engine, decisions):
    check, revision = add_flag(engine), CheckStore(engine).revision
    decision = await decisions.approve(KEY, draft())
    [first], after_approval = rows(engine, RecheckRow), await revision()
    assert (first.check_id, await live(engine), await waiting(engine)) == (check.id, ["false"], [])
    undo = await decisions.undo(decision.id)
    assert not (await LogStore(engine).get(undo.id)).label
    assert 0 < after_approval < await revision()
    assert rows(engine, RecheckRow)[0].requested_at > first.requested_at
    assert (await live(engine), len(await waiting(engine))) == ([], 1)
    with pytest.raises(DecisionError):
        await decisions.undo(decision.id)


@pytest.mark.parametrize(("undone", "left"), [([], ["true"]), ([2], ["false"]), ([1], ["true"]), ([1, 2], [])])
async def test_a_new_correction_replaces_the_old_and_undo_works_in_any_order(engine, decisions, undone, left):
    await decisions.approve(KEY, draft("false"))
    await decisions.approve(KEY, draft("true"))
    for number in undone:
        await decisions.undo(number)
    assert await live(engine) == left


@pytest.mark.parametrize(("undone", "left"), [([2], ["mixed"]), ([2, 3], ["false"]), ([2, 1, 3], [])])
async def test_undoing_an_earlier_decision_never_gives_a_claim_two_corrections(engine, decisions, undone, left):
    for label in ("false", "true", "mixed"):
        await decisions.approve(KEY, draft(label))
    for number in undone:
        await decisions.undo(number)
    assert await live(engine) == left


async def test_of_maintainers_who_reject_together_one_decides(engine, decisions):
    add_flag(engine)
    await waiting(engine)
    outcomes = await asyncio.gather(*(decisions.reject(Filters(key=KEY)) for _ in range(6)), return_exceptions=True)
    assert sum(isinstance(each, DecisionError) for each in outcomes) == 5


async def test_rejecting_spares_a_correction_that_was_reopened_after_the_page_was_drawn(engine, decisions):
    await decisions.approve(KEY, draft())
    add_flag(engine)
    seen = now()
    with Session(engine) as session, session.begin():
        reopen(session, 1, "https://checks.example/1")
    await decisions.reject(Filters(key=KEY, until=seen))
    assert [item.newest.kind for item in await waiting(engine)] == ["reopened"]


async def test_a_flag_that_came_after_the_page_was_drawn_stays(engine, decisions):
    add_flag(engine, member=1)
    seen = now()
    add_flag(engine, member=2)
    assert (await decisions.approve(KEY, draft(), seen)).settled == 1
    assert len(await waiting(engine)) == 1


async def test_a_rejected_flag_returns_only_if_it_is_changed(engine, decisions):
    check, members = add_flag(engine, member=1), MemberStore(engine, Platform.TELEGRAM)
    await decisions.reject(Filters(key=KEY))
    await members.vote(check.id, 1, "false", "en")
    assert not await waiting(engine)
    await members.vote(check.id, 1, "mixed", "en")
    assert [item.label for item in await waiting(engine)] == ["mixed"]
    assert not rows(engine, CorrectionRow)


async def test_a_block_holds_for_later_flags_until_it_is_undone(engine, decisions):
    add_flag(engine, member=1)
    block = await decisions.block((await waiting(engine))[0].newest.member)
    add_flag(engine, "Their next flag", member=1)
    add_flag(engine, "Another platform's member", member=1, platform="discord")
    assert [item.newest.claim for item in await waiting(engine)] == ["Another platform's member"]
    await decisions.undo(block.id)
    assert len(await waiting(engine)) == 3


async def test_posts_with_no_claim_are_decided_apart(engine, decisions):
    first, _ = (add_flag(engine, "", verdict="no_claim", basis="none") for _ in range(2))
    await decisions.approve(first.id, draft())
    assert len(await waiting(engine)) == 1
    assert rows(engine, CorrectionRow)[0].claim_key == key_of("The pool will shut")
