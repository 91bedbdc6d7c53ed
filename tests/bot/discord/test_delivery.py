import pytest

from bot.core import phrases
from tests.fakes.core import CLAIM, SLOW, SOURCES, soon

pytestmark = pytest.mark.usefixtures("running")


async def test_a_long_reply_arrives_whole(discord, core):
    core.sources = [(f"Source {number}", f"https://news.example/{number}".ljust(500, "a")) for number in range(11)]
    post = await discord.send(CLAIM)
    first, rest = await discord.next_reply(), await discord.next_verdict()
    assert first.links + rest.links == core.sources
    assert (first.reply_to, rest.reply_to, first.buttons) == (post, None, {})


async def test_a_refused_address_leaves_the_titles(discord):
    discord.refused_hosts.add("news.example")
    post = await discord.send(CLAIM)
    reply = await discord.next_verdict()
    assert all(title in reply.text for title, _url in SOURCES)
    assert (reply.reply_to, reply.links) == (post, [])


async def test_a_flood_limit_is_waited_out(discord, core):
    await discord.send(SLOW)
    await soon(core.slow_started.wait())
    discord.flood(0.5)
    core.release.set()
    assert (await discord.next_reply()).links == SOURCES


async def test_failed_typing_and_a_passing_outage_lose_nothing(discord, core):
    discord.fail_next("typing", 403)
    discord.fail_next("messages", 503, times=2)
    await discord.send(SLOW, member=1)
    await discord.send(SLOW, member=2)
    await soon(discord.typing.get())
    core.release.set()
    assert [(await discord.next_reply()).links for _ in range(2)] == [SOURCES, SOURCES]


async def test_a_deleted_post_is_still_answered(discord, core):
    discord.deleted.add(await discord.send(SLOW))
    core.release.set()
    reply = await discord.next_reply()
    assert (reply.reply_to, reply.links) == (None, SOURCES)


async def test_a_reply_that_is_refused_twice_becomes_an_apology(discord):
    discord.fail_next("messages", 400, times=2)
    await discord.send(CLAIM)
    assert (await discord.next_reply()).text == phrases.FAILED
