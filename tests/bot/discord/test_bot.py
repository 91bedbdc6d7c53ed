import asyncio
import logging
import traceback

import pytest

from bot.core import phrases
from bot.core.errors import StartError
from bot.discord.bot import DiscordBot
from tests.fakes import discord_payloads as payloads
from tests.fakes.core import CLAIM, SLOW, SOURCES, serving, soon
from tests.fakes.discord import FakeDiscord


async def test_probe_names_the_bot_and_opens_no_session(discord, bot):
    assert await bot.probe() == "factstop"
    assert not discord.gateway.intents


@pytest.mark.parametrize("token", ["wrong-secret", "wrong-secret\non two lines", ""])
async def test_a_rejected_token_says_how_to_mend_it(discord, core, token):
    bot = DiscordBot(token, discord.api_url, discord.gateway_url)
    for attempt in (bot.probe, lambda: bot.serve(core.conversation, asyncio.Event())):
        with pytest.raises(StartError, match=r"DISCORD_TOKEN.*Reset Token") as caught:
            await soon(attempt())
        assert "wrong-secret" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("part", ["api", "gateway"])
async def test_an_unreachable_server_is_a_start_error(discord, core, part):
    async with FakeDiscord() as gone:
        api_url = gone.api_url if part == "api" else discord.api_url
    bot = DiscordBot(discord.token, api_url, gone.gateway_url)
    with pytest.raises(StartError, match="Could not reach Discord"):
        await soon(bot.serve(core.conversation, asyncio.Event()))


async def test_a_token_revoked_later_ends_the_bot(discord, bot, core):
    serve = asyncio.create_task(bot.serve(core.conversation, asyncio.Event()))
    await soon(discord.ready.wait())
    await discord.gateway.drop(4004)
    with pytest.raises(StartError, match="DISCORD_TOKEN"):
        await soon(serve)


async def test_a_post_sent_while_the_gateway_was_down_is_answered(discord, running):
    await soon(discord.ready.wait())
    dropping = asyncio.create_task(discord.gateway.drop())
    await asyncio.sleep(0)
    await discord.gateway.dispatch("MESSAGE_CREATE", payloads.message(1, 7, CLAIM))
    assert (await discord.next_reply()).reply_to == 1
    await dropping


async def test_posts_are_checked_when_commands_cannot_be_published(discord, bot, core):
    discord.fail_next("commands", 403)
    async with serving(bot, core):
        await discord.send(CLAIM)
        assert (await discord.next_reply()).links == SOURCES


async def test_stopping_lets_a_check_finish(discord, core, bot):
    async with serving(bot, core):
        await discord.send(SLOW)
        await soon(core.slow_started.wait())
        asyncio.get_running_loop().call_later(0.3, core.release.set)
    assert discord.sent.get_nowait().links == SOURCES


async def test_a_check_that_outlasts_the_grace_gets_an_apology(discord, core, bot, monkeypatch):
    monkeypatch.setattr("bot.discord.bot.GRACE_S", 0)
    async with serving(bot, core):
        await discord.send(SLOW)
        await soon(core.slow_started.wait())
    assert discord.sent.get_nowait().text == phrases.FAILED


async def test_logs_hold_no_token_and_no_post(discord, bot, caplog, core):
    caplog.set_level(logging.DEBUG)
    discord.fail_next("messages", 403, times=2)
    async with serving(bot, core):
        await discord.command("help")
        await discord.send(CLAIM)
        await discord.next_reply()
    assert "reply failed: Forbidden" in caplog.text
    for secret in (discord.token, "interaction-token", "Eastwick"):
        assert secret not in caplog.text
