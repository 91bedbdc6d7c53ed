import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import update
from sqlalchemy.exc import OperationalError

from bot.core.chat import inbox
from bot.core.checker import Platform
from bot.core.errors import UnavailableError
from bot.store.access import now
from bot.store.questions import QuestionStore
from bot.store.tables.chats import QuestionRow
from tests.fakes.core import CLAIM, SLOW, soon, until
from tests.fakes.messenger import in_group, in_private, question

pytestmark = pytest.mark.both_databases


async def crash_on(engine, asked, times):
    await QuestionStore(engine, Platform.TELEGRAM).add(asked, starting=True)
    with engine.begin() as connection:
        connection.execute(
            update(QuestionRow).filter_by(key=asked.key).values(starts=times, held_until=now() - timedelta(1))
        )


async def test_a_redelivered_question_is_answered_once_even_after_a_restart(opened, chat, core):
    asked = question(CLAIM + "\0\ud83d")
    for _ in range(2):
        async with opened() as bot:
            await asyncio.gather(bot.ask(asked), bot.ask(asked))
    assert [message.to for message in chat.messages] == [asked.origin.address]
    assert [(row.state, row.body) for row in core.rows(QuestionRow)] == [("answered", "")]


async def test_an_unfinished_question_is_handed_back_and_counts_as_no_crash(opened, chat, core, monkeypatch):
    monkeypatch.setattr(inbox, "GRACE_S", 0.05)
    async with opened() as bot:
        await bot.ask(question(SLOW))
        await soon(core.slow_started.wait())
    assert (chat.messages, [row.starts for row in core.rows(QuestionRow)]) == ([], [0])
    core.release.set()
    async with opened():
        await until(lambda: chat.messages)
    assert "Likely false" in chat.messages[0].text


async def test_one_crash_is_tried_again_and_two_set_a_post_aside(opened, chat, core, engine):
    await crash_on(engine, question("The poison"), 2)
    await crash_on(engine, question(CLAIM), 1)
    async with opened():
        await until(lambda: len(chat.messages) == 2)
    assert [request.text for request in core.requests] == [CLAIM]
    assert "set it aside" in chat.messages[0].text
    assert {row.state for row in core.rows(QuestionRow)} == {"answered", "set_aside"}


async def test_a_burst_waits_in_the_database_and_two_processes_share_it(opened, chat, monkeypatch):
    monkeypatch.setattr(inbox, "MAX_RUNNING", 2)
    burst = [question(f"Claim {n}", in_private(n)) for n in range(1, 21)]
    async with opened() as bot, opened():
        await asyncio.gather(*map(bot.ask, burst))
        await until(lambda: len(chat.messages) >= len(burst))
    assert sorted(message.to.chat_id for message in chat.messages) == list(range(1, 21))


async def test_outages_of_the_checker_and_the_platform_are_waited_out(bot, chat, core):
    core.error, chat.outages = UnavailableError(), 1
    await bot.ask(question(CLAIM))
    await until(lambda: core.requests)
    core.error = None
    await until(lambda: chat.messages)
    assert "Likely false" in chat.messages[0].text


async def test_on_a_full_disk_a_question_is_answered_before_it_is_acknowledged(bot, chat, monkeypatch):
    async def full(*_, **__):
        raise OperationalError("", None, OSError("disk is full"))

    monkeypatch.setattr(inbox, "SAVE_PATIENCE_S", 0)
    monkeypatch.setattr("bot.core.desk.SAVE_PATIENCE_S", 0)
    monkeypatch.setattr(QuestionStore, "add", full)
    monkeypatch.setattr("bot.store.checks.CheckStore.save", full)
    await bot.ask(question(CLAIM))
    assert ("Likely false" in chat.messages[0].text, chat.messages[0].reply.buttons) == (True, ())


async def test_a_failed_check_gets_an_apology_and_its_text_is_not_logged(bot, chat, core, caplog):
    core.error = ValueError(CLAIM)
    await bot.ask(question(CLAIM))
    await until(lambda: chat.messages)
    assert "was not checked" in chat.messages[0].text
    assert ("ValueError" in caplog.text, "Eastwick" in caplog.text) == (True, False)


async def test_an_album_is_one_question(bot, chat, core):
    origin = in_private()
    parts = [question(text, origin, pictures=[name]) for text, name in [("", "a"), (CLAIM, "b"), ("", "a")]]
    for part in parts:
        await bot.ask(part.model_copy(update={"is_album": True}))
    await until(lambda: chat.messages)
    assert [(request.text, request.pictures) for request in core.requests] == [(CLAIM, [b"a", b"b"])]


async def test_limits_say_once_when_to_try_again_and_spare_the_others(opened, chat, core):
    core.settings = core.settings.model_copy(update={"member_limit": "2/hour", "group_limit": "3/hour"})
    for origins, checked in [
        ([in_private(7) for _ in range(5)] + [in_private(8)], 3),
        ([in_group(n) for n in range(10, 14)], 3),
    ]:
        chat.messages.clear()
        async with opened() as bot:
            for origin in origins:
                await bot.ask(question(CLAIM, origin))
        refusals = [message.text for message in chat.messages if "Likely false" not in message.text]
        assert (len(chat.messages), len(refusals)) == (checked + 1, 1)
        assert "60 minutes" in refusals[0]
