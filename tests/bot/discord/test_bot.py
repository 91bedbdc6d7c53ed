import asyncio
import logging
import traceback

import pytest

from bot.core.errors import StartError
from bot.discord import catching_up
from bot.discord.bot import DiscordBot
from bot.store.tables.chats import QuestionRow
from bot.store.tables.groups import GroupRow
from tests.fakes.core import CLAIM, SLOW, SOURCES, serving, soon, until
from tests.fakes.discord import ADMIN, MENTION, FakeDiscord
from tests.fakes.discord_gateway import MESSAGE_CONTENT


async def test_probe_names_the_bot_and_opens_no_session(discord, bot):
    assert await bot.probe() == "factstop"
    assert not discord.gateway.identified


async def test_probe_says_when_discord_is_away(discord, bot):
    discord.fail_next("me", 503)
    with pytest.raises(StartError, match="Could not reach Discord"):
        await bot.probe()


@pytest.mark.parametrize("token", ["wrong-secret", "wrong-secret\non two lines", ""])
async def test_a_rejected_token_says_how_to_mend_it(discord, core, token):
    bot = DiscordBot(token, discord.api_url, discord.gateway_url)
    for attempt in (bot.probe, lambda: bot.serve(core.opener(bot.platform), asyncio.Event())):
        with pytest.raises(StartError, match=r"DISCORD_TOKEN.*Reset Token") as caught:
            await soon(attempt())
        assert "wrong-secret" not in "".join(traceback.format_exception(caught.value))


async def test_a_token_revoked_later_ends_the_bot(discord, bot, core):
    serve = asyncio.create_task(bot.serve(core.opener(bot.platform), asyncio.Event()))
    await soon(discord.ready.wait())
    await discord.gateway.drop(4004)
    with pytest.raises(StartError, match="DISCORD_TOKEN"):
        await soon(serve)


async def test_an_outage_at_the_start_is_waited_out(discord, bot, core):
    for name in ("me", "application", "gateway", "publish"):
        discord.fail_next(name, 503)
    async with serving(bot, core):
        assert (await discord.command("check", CLAIM)).links == SOURCES


async def test_it_can_be_stopped_during_an_outage(discord, bot, core, caplog):
    discord.fail_next("me", 503, times=1000)
    async with serving(bot, core):
        await until(lambda: "Could not log in" in caplog.text)
    assert not discord.gateway.identified


async def test_posts_are_checked_when_commands_cannot_be_published(discord, bot, core):
    discord.fail_next("publish", 403)
    async with serving(bot, core):
        assert (await discord.answer_to(await discord.send(CLAIM))).links == SOURCES


@pytest.mark.parametrize("flags_say_so", [False, True])
async def test_it_starts_without_the_intent_and_tells_the_admin(discord, server, bot, core, flags_say_so):
    discord.has_content_intent, discord.gateway.allows_content = flags_say_so, False
    async with serving(bot, core):
        post = await discord.send(f"{MENTION} {CLAIM}", channel=server.general)
        assert (await discord.answer_to(post)).links == SOURCES
        panel = await discord.command("autocheck", member=ADMIN, channel=server.general)
    assert "Message Content Intent" in panel.text
    assert not discord.gateway.intents & MESSAGE_CONTENT


async def test_every_shard_is_served(core):
    async with FakeDiscord(shards=3) as discord:
        servers = [await discord.add_server() for _ in range(3)]
        async with serving(DiscordBot(discord.token, discord.api_url, discord.gateway_url), core):
            for server in servers:
                post = await discord.send(f"{MENTION} {CLAIM}", channel=server.general)
                assert (await discord.answer_to(post)).channel == server.general
        assert discord.gateway.identified == 3


@pytest.mark.parametrize(("code", "resumable"), [(4000, True), (4000, False), (4011, False)])
async def test_a_post_sent_while_the_gateway_was_down_is_answered_once(discord, bot, core, code, resumable):
    async with serving(bot, core):
        before = await discord.send("An earlier post")
        await discord.answer_to(before)
        dropping = asyncio.create_task(discord.gateway.drop(code, resumable=resumable))
        await asyncio.sleep(0)
        during = await discord.send(CLAIM, wait_for_bot=False)
        await discord.answer_to(during)
        await dropping
    assert [request.text for request in core.requests] == ["An earlier post", CLAIM]
    assert (discord.gateway.identified, discord.gateway.resumed) == ((1, 1) if resumable else (2, 0))


async def test_posts_sent_between_two_runs_are_answered_once(discord, bot, core):
    async with serving(bot, core):
        for text in ("An earlier post", "help"):
            await discord.answer_to(await discord.send(text))
    missed = [await discord.forward(f"{CLAIM} in {year}", wait_for_bot=False) for year in (2030, 2031)]
    # More than one page of history.
    for _ in range(120):
        await discord.send(type=6, wait_for_bot=False)
    async with serving(bot, core):
        for post in [await discord.send(CLAIM), *missed]:
            await discord.answer_to(post)
    assert discord.sent.qsize() == 5


async def test_only_the_latest_posts_of_the_liveliest_chats_are_read_back(discord, bot, core, monkeypatch):
    monkeypatch.setattr(catching_up, "MAX_CHATS", 1)
    monkeypatch.setattr(catching_up, "MAX_MESSAGES", 2)
    monkeypatch.setattr(catching_up, "AT_ONCE", 1)
    quiet, lively = members = 1001, 1002
    async with serving(bot, core):
        for member in members:
            await discord.answer_to(await discord.send(CLAIM, member=member))
    await discord.send(f"{CLAIM} today", member=quiet, wait_for_bot=False)
    missed = [await discord.send(f"{CLAIM} {n}", member=lively, wait_for_bot=False) for n in range(3)]
    async with serving(bot, core):
        for post in missed[1:]:
            await discord.answer_to(post)
    assert {request.text for request in core.requests} == {CLAIM, f"{CLAIM} 1", f"{CLAIM} 2"}


async def test_stopping_finishes_a_check_and_saves_what_arrives_meanwhile(discord, server, core, bot):
    async with serving(bot, core) as stop:
        slow = await discord.send(SLOW)
        await soon(core.slow_started.wait())
        stop.set()
        await asyncio.sleep(0.1)
        late = await discord.send(f"{MENTION} {CLAIM}", channel=server.general)
        await until(lambda: len(core.rows(QuestionRow)) == 2)
        core.release.set()
    assert discord.answers[slow]
    async with serving(bot, core):
        assert (await discord.answer_to(late)).links == SOURCES
    assert discord.sent.qsize() == 2


async def test_a_server_is_forgotten_on_removal_but_not_in_an_outage(discord, bot, core):
    kept, removed, removed_while_down = servers = [await discord.add_server() for _ in range(3)]
    async with serving(bot, core):
        for server in servers:
            await discord.command("autocheck", "on", member=ADMIN, channel=server.general)
        await discord.begin_outage(kept)
        await discord.remove_bot(removed)
        await until(lambda: len(core.rows(GroupRow)) == 2)
    await discord.remove_bot(removed_while_down)
    async with serving(bot, core):
        await until(lambda: len(core.rows(GroupRow)) < 2)
    assert [row.chat_id for row in core.rows(GroupRow)] == [kept.id]


async def test_logs_hold_no_token_and_no_post(discord, server, bot, caplog, core):
    caplog.set_level(logging.DEBUG)
    discord.fail_next("post_message", 403)
    discord.fail_next("callback", 429)
    discord.fail_next("edit_answer", 429)
    async with serving(bot, core):
        await discord.send(CLAIM)
        await discord.command("check", CLAIM, channel=server.general)
    assert "refused a reply" in caplog.text
    for secret in (discord.token, "interaction-token", "Eastwick"):
        assert secret not in caplog.text
