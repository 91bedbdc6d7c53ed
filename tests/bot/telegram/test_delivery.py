import pytest

from bot.core import phrases
from tests.fakes.core import CLAIM, SLOW, SOURCES, soon

pytestmark = pytest.mark.usefixtures("running")


async def test_a_long_reply_arrives_whole(telegram, core):
    core.sources = [(f"{number} " + "😀" * 100, f"https://news.example/{number}") for number in range(30)]
    post = await telegram.send(CLAIM)
    first, rest = await telegram.next_reply(), await telegram.next_verdict()
    assert first.links + rest.links == core.sources
    assert (first.reply_to, rest.reply_to, first.buttons) == (post, None, {})


async def test_a_refused_address_leaves_the_sources_as_text(telegram):
    telegram.refused_hosts.add("news.example")
    post = await telegram.send(CLAIM)
    reply = await telegram.next_verdict()
    assert all(f"{title} ({url})" in reply.text for title, url in SOURCES)
    assert reply.reply_to == post


async def test_a_flood_limit_is_waited_out(telegram, core):
    await telegram.send(SLOW)
    await soon(core.slow_started.wait())
    telegram.flood(0.9)
    core.release.set()
    assert (await telegram.next_reply()).links == SOURCES


async def test_failed_typing_and_a_passing_outage_lose_nothing(telegram):
    telegram.fail_next("sendChatAction", 500)
    telegram.fail_next("sendMessage", 502, times=2)
    await telegram.send(CLAIM)
    assert (await telegram.next_reply()).links == SOURCES


async def test_a_deleted_post_is_still_answered(telegram):
    telegram.deleted.add(await telegram.send(CLAIM))
    reply = await telegram.next_reply()
    assert (reply.reply_to, reply.links) == (None, SOURCES)


async def test_a_reply_that_is_refused_twice_becomes_an_apology(telegram):
    telegram.fail_next("sendMessage", 400, times=2)
    await telegram.send(CLAIM)
    assert (await telegram.next_reply()).text == phrases.FAILED
