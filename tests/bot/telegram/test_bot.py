import asyncio
import logging
import traceback

import pytest

from bot.core.chat.about import About
from bot.core.chat.inbox import Inbox
from bot.core.errors import StartError
from bot.core.language import LANGUAGES
from bot.telegram.bot import TelegramBot
from tests.fakes.core import CLAIM, SLOW, serving, soon, until
from tests.fakes.telegram import FakeTelegram


async def hang(*_):
    await asyncio.Event().wait()


async def test_probe_names_the_bot_and_takes_no_messages(telegram, bot):
    assert await bot.probe() == "@factstop_bot"
    assert list(telegram.calls) == ["getMe"]


@pytest.mark.parametrize("token", ["1:wrong-secret", "wrong-secret/", "wrong-secret\nand more", ""])
async def test_a_rejected_token_says_how_to_mend_it(telegram, token):
    bot = TelegramBot(token, telegram.api_url)
    for attempt in (bot.probe, lambda: bot.serve(None, asyncio.Event())):
        with pytest.raises(StartError, match=r"TELEGRAM_TOKEN.*BotFather") as caught:
            await soon(attempt())
        assert "wrong-secret" not in "".join(traceback.format_exception(caught.value))


async def test_an_unreachable_server_fails_a_probe_and_is_waited_for_until_the_stop(core, caplog):
    async with FakeTelegram() as gone:
        bot = TelegramBot(gone.token, gone.api_url)
    with pytest.raises(StartError, match="Could not reach Telegram"):
        await bot.probe()
    async with serving(bot, core):
        await until(lambda: caplog.text.count("Waiting for Telegram") > 1)


async def test_a_token_revoked_later_ends_the_bot(telegram, bot, core):
    serve = asyncio.create_task(bot.serve(core.opener(bot.platform), asyncio.Event()))
    await soon(telegram.ready.wait())
    telegram.revoke_token()
    with pytest.raises(StartError, match="TELEGRAM_TOKEN"):
        await soon(serve)


async def test_outages_and_a_conflict_are_waited_out_and_logs_hold_no_secret(telegram, bot, caplog, core):
    caplog.set_level(logging.DEBUG, "telegram.Bot")
    leak = f"{telegram.token} {CLAIM}"
    for method, status in [("getMe", 502), ("getUpdates", 409), ("getUpdates", 500), ("file", 500)]:
        telegram.fail_next(method, status, leak)
    await telegram.send(CLAIM, poll={"question": "A kind that the library cannot parse"})
    async with serving(bot, core):
        await telegram.answer_to(await telegram.send_photo(b"picture", caption=CLAIM))
    for expected in ("Another program", "Reading a Telegram update failed"):
        assert expected in caplog.text
    assert "made-up-telegram-token" not in caplog.text
    assert "Eastwick" not in caplog.text


async def test_the_menu_has_each_language_and_admins_see_more(telegram, running):
    await until(lambda: len(telegram.menus) == 2 * len(LANGUAGES))
    members, admins = telegram.menus["default", ""], telegram.menus["all_chat_administrators", "es"]
    assert "check" in members
    assert "console" not in admins
    assert set(admins) - set(members) == {"autocheck", "stats", "reporthere"}


async def test_a_question_that_was_not_saved_goes_to_the_next_process(telegram, core, bot, monkeypatch):
    monkeypatch.setattr("bot.telegram.bot.ERRANDS_GRACE_S", 0)
    with monkeypatch.context() as stuck:
        stuck.setattr(Inbox, "put", hang)
        async with serving(bot, core):
            question = await telegram.send(CLAIM)
            await telegram.answer_to(await telegram.send("/help", member=8))
    async with serving(bot, core):
        await telegram.answer_to(question)


async def test_nothing_is_answered_twice_across_a_restart(telegram, core, bot):
    question = await telegram.send(CLAIM)
    [update] = telegram.updates
    async with serving(bot, core):
        await telegram.answer_to(await telegram.send("/help"))
        await telegram.answer_to(question)
    assert not telegram.updates
    telegram.redeliver(update)
    async with serving(bot, core):
        await telegram.answer_to(await telegram.send("/help"))
    assert len(telegram.messages) == 3


async def test_a_stuck_command_holds_up_nobody_and_is_let_go(telegram, core, bot, monkeypatch):
    monkeypatch.setattr(About, "privacy", hang)
    monkeypatch.setattr("bot.telegram.errands.HOLD_S", 1)
    monkeypatch.setattr("bot.telegram.bot.ERRANDS_GRACE_S", 0)
    async with serving(bot, core):
        await telegram.send("/privacy", member=8)
        await telegram.answer_to(await telegram.send(CLAIM))
        await until(lambda: not telegram.updates)


async def test_a_check_that_outlasts_the_grace_is_answered_after_the_restart(telegram, core, bot, monkeypatch):
    monkeypatch.setattr("bot.core.chat.inbox.GRACE_S", 0)
    async with serving(bot, core):
        question = await telegram.send(SLOW)
        await soon(core.slow_started.wait())
    assert (telegram.messages, telegram.updates) == ({}, [])
    core.release.set()
    async with serving(bot, core):
        await telegram.answer_to(question)
