import asyncio

import discord as library
import pytest

from bot.core.chat.events import Address
from bot.core.checker import MAX_PICTURE_BYTES
from bot.core.reply import Reply
from bot.discord.messenger import DiscordMessenger
from tests.fakes import discord_payloads as payloads
from tests.fakes.core import CLAIM, SLOW, SOURCES, serving, soon, until
from tests.fakes.discord import MEMBER, MENTION, FakeDiscord


async def test_a_long_reply_arrives_whole(discord, core, running):
    core.sources = [(f"Source {number}", f"https://news.example/{number}".ljust(500, "a")) for number in range(11)]
    post = await discord.send(CLAIM)
    first, rest = await discord.next_reply(), await discord.next_verdict()
    assert first.links + rest.links == core.sources
    assert (first.reply_to, rest.reply_to, first.buttons) == (post, None, {})


async def test_pages_past_the_follow_up_limit_come_privately(discord, core, running):
    core.sources = [(f"Source {number}", f"https://news.example/{number}".ljust(500, "a")) for number in range(24)]
    await discord.start("check", CLAIM, channel=(await discord.add_server(has_bot=False)).general)
    assert (await discord.next_verdict()).links == core.sources
    assert {shown.member for shown in discord.messages.values()} == {MEMBER}
    assert {shown.is_ephemeral for shown in discord.messages.values()} == {True, False}


async def test_a_refused_address_leaves_the_titles(discord, running):
    discord.refused_hosts.add("news.example")
    for reply in (await discord.answer_to(await discord.send(CLAIM)), await discord.command("check", CLAIM)):
        assert all(title in reply.text for title, _url in SOURCES)
        assert reply.links == []


async def test_a_flood_limit_is_waited_out(discord, running):
    discord.flood(0.5)
    assert (await discord.answer_to(await discord.send(CLAIM))).links == SOURCES


async def test_a_call_given_up_during_a_global_limit_holds_up_no_other(discord, bot, caplog):
    async with library.Client(intents=library.Intents(guilds=True)) as client:
        await client.login(discord.token)
        messenger, to = DiscordMessenger(client), Address(chat_id=payloads.chat_with(MEMBER))
        discord.flood(60, is_global=True)
        sending = asyncio.create_task(messenger.send(to, Reply.plain("Late"), "1"))
        await until(lambda: "Global rate limit" in caplog.text)
        sending.cancel()
        discord.flood(0)
        await soon(messenger.send(to, Reply.plain("Next"), "2"))
    assert [shown.text for shown in discord.messages.values()] == ["Next"]


async def test_a_send_that_only_seemed_to_fail_is_not_doubled(discord, bot, core):
    discord.fail_next("post_message", 503, after_acting=True)
    async with serving(bot, core):
        await discord.answer_to(await discord.send(CLAIM))
    assert discord.sent.qsize() == 1


async def test_many_members_are_each_answered_once_through_faults(discord, bot, core):
    async with serving(bot, core):
        await soon(discord.published.wait())
        await soon(discord.ready.wait())
        discord.misbehave(0.15)
        posts = await discord.forward_from_many(f"{CLAIM} in {year}" for year in range(2030, 2070))
        await discord.gateway.drop()
        await until(lambda: all(discord.answers[post] for post in posts))
    assert discord.faults
    assert [[shown.member for shown in discord.answers[post]] for post in posts] == [[n] for n in range(1000, 1040)]


async def test_a_deleted_question_is_answered_in_private_but_not_in_a_server(discord, server, bot, core):
    async with serving(bot, core):
        discord.delete(await discord.send(f"{MENTION} {SLOW}", channel=server.general))
        discord.delete(await discord.send(SLOW))
        await soon(core.slow_started.wait())
        core.release.set()
        reply = await discord.next_reply()
    assert (reply.member, reply.reply_to, reply.links, discord.sent.qsize()) == (MEMBER, None, SOURCES, 0)


@pytest.mark.parametrize("how", ["send", "forward"])
async def test_a_picture_is_read_even_after_its_address_has_expired(discord, core, running, how):
    picture = discord.upload(b"pixels")
    discord.signature = "2"
    await discord.answer_to(await getattr(discord, how)(attachments=[picture]))
    assert core.requests[0].pictures == [b"pixels"]


async def test_a_picture_past_the_limit_is_refused(discord, core, running):
    reply = await discord.answer_to(await discord.send_photo(bytes(MAX_PICTURE_BYTES + 1)))
    assert ("10 MB" in reply.text, core.requests) == (True, [])


async def test_a_picture_on_another_host_is_not_fetched(discord, core, running):
    async with FakeDiscord() as elsewhere:
        await discord.answer_to(await discord.send(CLAIM, attachments=[elsewhere.upload(b"pixels")]))
    assert core.requests[0].pictures == [b""]
