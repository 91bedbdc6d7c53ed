import asyncio
import logging
import traceback

import pytest

from bot.core import phrases
from bot.core.errors import StartError
from bot.telegram.bot import TelegramBot
from tests.fakes.core import CLAIM, SLOW, SOURCES, serving, soon
from tests.fakes.telegram import FakeTelegram


async def test_probe_names_the_bot_and_takes_no_messages(telegram, bot):
    assert await bot.probe() == "@factstop_bot"
    assert not telegram.ready.is_set()


@pytest.mark.parametrize("token", ["1:wrong-secret", "wrong-secret/with a slash", ""])
async def test_a_rejected_token_says_how_to_mend_it(telegram, core, token):
    bot = TelegramBot(token, telegram.api_url)
    for attempt in (bot.probe, lambda: bot.serve(core.conversation, asyncio.Event())):
        with pytest.raises(StartError, match=r"TELEGRAM_TOKEN.*BotFather") as caught:
            await soon(attempt())
        assert "wrong-secret" not in "".join(traceback.format_exception(caught.value))


async def test_an_unreachable_server_is_a_start_error(core):
    async with FakeTelegram() as gone:
        bot = TelegramBot(gone.token, gone.api_url)
    with pytest.raises(StartError, match="Could not reach Telegram"):
        await soon(bot.serve(core.conversation, asyncio.Event()))


async def test_a_token_revoked_later_ends_the_bot(telegram, bot, core):
    serve = asyncio.create_task(bot.serve(core.conversation, asyncio.Event()))
    await soon(telegram.ready.wait())
    telegram.revoke_token()
    with pytest.raises(StartError, match="TELEGRAM_TOKEN"):
        await soon(serve)


async def test_stopping_lets_a_check_finish(telegram, core, bot):
    async with serving(bot, core):
        await telegram.send(SLOW)
        await soon(core.slow_started.wait())
        asyncio.get_running_loop().call_later(0.3, core.release.set)
    assert telegram.sent.get_nowait().links == SOURCES


async def test_a_check_that_outlasts_the_grace_gets_an_apology(telegram, core, bot, monkeypatch):
    monkeypatch.setattr("bot.telegram.bot.GRACE_S", 0)
    async with serving(bot, core):
        await telegram.send(SLOW)
        await soon(core.slow_started.wait())
    assert telegram.sent.get_nowait().text == phrases.FAILED


async def test_logs_hold_no_token_and_no_post(telegram, bot, caplog, core):
    caplog.set_level(logging.DEBUG)
    leak = f"{telegram.token} {CLAIM}"
    telegram.fail_next("getUpdates", 409, leak)
    telegram.fail_next("sendMessage", 403, leak)
    async with serving(bot, core):
        await telegram.send(CLAIM)
        await telegram.next_reply()
        logging.getLogger("telegram.Bot").critical("Unreadable: %r", leak, exc_info=ValueError(leak))
    for expected in ("Another program", "reply failed: Forbidden", "Unreadable: … (ValueError)"):
        assert expected in caplog.text
    assert "made-up-telegram-token" not in caplog.text
    assert "Eastwick" not in caplog.text
