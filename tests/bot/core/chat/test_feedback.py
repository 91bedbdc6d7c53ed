from datetime import date

import pytest
from sqlmodel import Session, SQLModel

from bot.core.checker import Basis, CitedCorrection, RefusedError, Search, key_of
from bot.core.notes import Note
from bot.store.follow_ups import request_rechecks
from bot.store.members import MAX_REASON_CHARS
from bot.store.tables.chats import SentRow, WatchRow
from bot.store.tables.checks import CheckRow, VoteRow
from inference.labels import Verdict
from retrieval.library.sql import mark_changed
from tests.fakes.core import CLAIM, RATED, SLOW, soon, until
from tests.fakes.messenger import GROUP, MEMBER, action, in_group, in_private, question

pytestmark = pytest.mark.both_databases

CORRECTION = CitedCorrection(id=1, claim="The town pool is to shut", note="It shuts in May.", approved=date(2026, 3, 4))
CORRECTED = {"verdict": Verdict.TRUE, "basis": Basis.CORRECTION, "correction": CORRECTION, "examined": []}


@pytest.fixture
def ask(bot, chat, core):
    async def ask(origin=None):
        before = len(core.rows(SentRow))
        await bot.ask(question(CLAIM, origin))
        await until(lambda: len(core.rows(SentRow)) > before)
        return chat.messages[-1]

    return ask


async def flag(bot, answer, origin, label="True"):
    menu = (await bot.press(answer.action("wrong"), origin)).menu
    return await bot.press(action(menu, label), origin)


def review(core, changes, *, is_news=True):
    core.changes = changes
    with Session(core.engine) as session, session.begin():
        mark_changed(session.connection())
        request_rechecks(session, [key_of(CLAIM)], None, is_news=is_news)


async def test_a_reason_past_the_limit_is_refused_and_the_earlier_one_kept(bot, ask, core):
    member, longest = in_private(), "é" * MAX_REASON_CHARS
    await flag(bot, await ask(), member)
    await bot.command("reason", longest, member)
    assert "at most 1,000" in (await bot.command("reason", f"!{longest}", member)).as_text()
    assert [vote.reason for vote in core.rows(VoteRow)] == [longest]


async def test_a_flag_takes_two_taps_and_is_one_vote_that_can_change(bot, ask, core):
    answer, member = await ask(), in_private(2**62)
    assert "maintainers" in (await bot.press(answer.action("wrong"), member)).menu.as_text()
    await flag(bot, answer, member, "Cancel")
    assert core.rows(VoteRow) == []
    assert "First press" in (await bot.command("reason", "It is open", member)).as_text()
    assert (await flag(bot, answer, member)).closes_menu
    await bot.command("reason", "See https://eastwick.example", member)
    [first] = core.rows(VoteRow)
    assert (first.helpful, first.should_be, first.reason) == (False, "true", "See https://eastwick.example")
    await flag(bot, answer, member)
    assert core.rows(VoteRow) == [first]
    await bot.press(answer.action("Helpful"), member)
    assert [(vote.helpful, vote.should_be, vote.reason) for vote in core.rows(VoteRow)] == [(True, None, "")]


@pytest.mark.parametrize("pressed", ["", "helpful:\0", "flag:nothing:true", "wrong:", "set:on:99", "post:x", "what"])
async def test_a_strange_button_gets_a_word_and_stores_nothing(bot, core, pressed):
    assert (await bot.press(pressed, in_group())).notice
    assert core.rows(VoteRow) == []


async def test_a_correction_edits_replies_and_tells_each_member_once(bot, ask, chat, core):
    own, again, public = await ask(), await ask(), await ask(in_group(5))
    await flag(bot, public, in_group(6))
    for _ in range(2):
        review(core, CORRECTED)
        await bot.follow_ups.mend_replies()
    assert all("✅ True" in answer.text and "It shuts in May" in answer.text for answer in (own, again, public))
    assert [len(chat.in_chat(chat_id)) for chat_id in (MEMBER, GROUP, 5, 6)] == [3, 1, 1, 1]
    assert "Eastwick" not in chat.in_chat(6)[0].text

    review(core, {}, is_news=False)
    await bot.follow_ups.mend_replies()
    assert len(chat.messages) == 6
    assert all("Likely false" in message.text for message in chat.messages)


async def test_rewordings_that_one_fact_check_answered_are_edited_only_if_their_answer_changes(bot, ask, chat, core):
    core.changes = RATED
    await ask()
    await bot.ask(question("They are shutting the pool", in_group()))
    await until(lambda: len(core.rows(SentRow)) == 2)
    for changes, is_edited in [(RATED, False), (CORRECTED, True)]:
        review(core, changes)
        await bot.follow_ups.mend_replies()
        assert ("changed after a review" in chat.in_chat(GROUP)[0].text) == is_edited


async def test_a_member_is_told_once_when_a_fact_check_appears(bot, ask, chat, core):
    core.changes = {"verdict": Verdict.UNVERIFIED}
    await bot.press((await ask()).action("Tell me"), in_private())
    await bot.follow_ups.look_for_fact_checks()
    assert len(chat.messages) == 1
    core.changes = RATED
    with core.engine.begin() as connection:
        mark_changed(connection)
    await bot.follow_ups.look_for_fact_checks()
    assert ["Checks rated this False" in message.text for message in chat.messages] == [False, True]
    assert (core.rows(WatchRow), core.requests[-1].search) == ([], Search.NEVER)


async def test_a_post_that_is_under_way_when_its_member_is_forgotten_is_answered_and_not_kept(opened, chat, core):
    async with opened() as bot:
        await bot.ask(question(SLOW))
        await soon(core.slow_started.wait())
        await bot.press(f"forget:{MEMBER}", in_private())
        core.release.set()
    assert "Likely false" in chat.messages[0].text
    assert core.rows(CheckRow) == core.rows(SentRow) == []


async def test_a_search_can_be_asked_for_again_until_it_has_been_made(opened, chat, core):
    async def press(process):
        return (await process.press(button, in_private())).notice

    core.settings = core.settings.model_copy(update={"member_limit": "1/hour"})
    core.changes = {"verdict": Verdict.UNVERIFIED, "notes": [Note.KEPT_PRIVATE]}
    async with opened() as bot:
        await bot.ask(question(CLAIM))
        await until(lambda: chat.messages)
        button = chat.messages[0].action("Search the web")
        assert "60 minutes" in await press(bot)
    for core.error, core.changes in [(ValueError(), {}), (None, {"notes": [Note.SEARCH_DOWN]}), (None, {})]:
        async with opened() as bot:  # With a new allowance.
            assert "Searching" in await press(bot)
    async with opened() as bot:
        assert "already" in await press(bot)
    assert [request.search for request in core.requests[1:]] == [Search.ALLOWED] * 3


async def test_only_its_own_member_can_send_a_personal_post_to_search(bot, ask, chat, core):
    core.changes = {"verdict": Verdict.UNVERIFIED, "notes": [Note.KEPT_PRIVATE]}
    button = (await ask(in_group())).action("Search the web")
    assert "Only the member" in (await bot.press(button, in_group(9))).notice
    for _ in range(2):
        await bot.press(button, in_group())
    await until(lambda: len(chat.messages) == 2)
    assert [request.search for request in core.requests] == [Search.UNLESS_PERSONAL, Search.ALLOWED]


async def test_forget_leaves_nothing_of_the_member_and_all_of_the_others(bot, ask, core):
    member = in_private(987_654_321)
    core.changes = {"verdict": Verdict.UNVERIFIED}
    others = await ask(in_group())
    await ask(member)
    await flag(bot, others, member)
    await bot.press(others.action("Tell me"), member)
    await bot.press("language:es", member)
    button = action(await bot.command("forget", "", member), "")

    def everything():
        with core.engine.connect() as connection:
            return str([connection.execute(table.select()).all() for table in SQLModel.metadata.sorted_tables])

    await bot.press(button, in_private())
    assert "987654321" in everything()
    await bot.press(button, member)
    assert "987654321" not in everything()
    assert len(core.rows(SentRow)) == 1


async def test_only_a_maintainer_in_private_gets_a_sign_in_link(opened, core):
    core.settings = core.settings.model_copy(update={"maintainers": ["telegram:7", "discord:8"]})
    async with opened() as bot:
        replies = [await bot.command("console", "", origin) for origin in (in_private(7), in_group(7), in_private(8))]
    assert ["http://127.0.0.1" in reply.as_text() for reply in replies] == [True, False, False]


async def test_a_reply_that_cannot_be_mended_holds_up_no_other(bot, ask, chat, core, monkeypatch):
    good, bad = await ask(in_private(5)), await ask(in_private(6))
    edit, tries = chat.edit, []

    async def edit_all_but_one(message, page):
        tries.append(message)
        if message == bad.at:
            raise ValueError
        await edit(message, page)

    monkeypatch.setattr(chat, "edit", edit_all_but_one)
    monkeypatch.setattr("bot.store.follow_ups.AT_A_TIME", 1)
    review(core, CORRECTED)
    for _ in range(3):
        await bot.follow_ups.mend_replies()
    assert ("✅ True" in good.text, tries) == (True, [bad.at, good.at])


@pytest.mark.parametrize(("error", "kept"), [(RefusedError(), 0), (ValueError(), 2)])
async def test_a_watch_that_fails_holds_up_no_other(bot, ask, core, error, kept):
    core.changes = {"verdict": Verdict.UNVERIFIED}
    for member in (5, 6):
        await bot.press((await ask(in_private(member))).action("Tell me"), in_private(member))
    core.error, core.requests = error, []
    await bot.follow_ups.look_for_fact_checks()
    assert ({request.member_id for request in core.requests}, len(core.rows(WatchRow))) == ({5, 6}, kept)


async def test_a_follow_up_keeps_a_post_no_longer(bot, ask, core):
    await ask()
    review(core, CORRECTED)
    await bot.follow_ups.mend_replies()
    original, copy = core.rows(CheckRow)
    assert copy.created_at == original.created_at


async def test_one_member_cannot_use_up_a_groups_limit(opened, chat, core):
    core.settings = core.settings.model_copy(update={"group_limit": "4/hour"})
    async with opened() as bot:
        for member in (7, 7, 7, 7, 8):
            await bot.ask(question(CLAIM, in_group(member)))
    assert sorted(row.member_id for row in core.rows(CheckRow)) == [7, 7, 8]
    assert any("You have sent many" in message.text for message in chat.messages)
