import pytest

from tests.fakes.core import CLAIM, SOURCES, until

pytestmark = pytest.mark.usefixtures("running")


async def test_a_long_reply_arrives_whole(telegram, core):
    core.sources = [(f"{number} " + "😀" * 100, f"https://news.example/{number}") for number in range(30)]
    post = await telegram.send(CLAIM)
    first, rest = await telegram.next_reply(), await telegram.next_verdict()
    assert first.links + rest.links == core.sources
    assert (first.reply_to, rest.reply_to, first.buttons) == (post, None, {})


async def test_a_refused_address_leaves_the_sources_as_text(telegram):
    telegram.refused_hosts.add("news.example")
    reply = await telegram.answer_to(await telegram.send(CLAIM))
    assert all(f"{title} ({url})" in reply.text for title, url in SOURCES)


async def test_one_chats_flood_limit_is_waited_out_and_holds_up_no_other(telegram):
    telegram.flood(1.9, chat_id=1)
    flooded = await telegram.send(CLAIM, member=1)
    await until(lambda: telegram.calls["sendMessage"])
    other = await telegram.send(CLAIM, member=2)
    assert [(await telegram.next_reply()).reply_to for _ in range(2)] == [other, flooded]
    assert telegram.calls["sendMessage"] <= 4


async def test_a_deleted_post_is_still_answered(telegram):
    telegram.deleted.add(await telegram.send(CLAIM))
    reply = await telegram.next_reply()
    assert (reply.reply_to, reply.links) == (None, SOURCES)


async def test_everybody_is_answered_once_while_a_fifth_of_calls_fail(telegram):
    telegram.misbehave(0.2, seed=1)
    telegram.blocked_by.add(1000)
    _, *posts = await telegram.forward_from_many([CLAIM] * 20)
    posts.append(await telegram.send_photo(b"picture"))
    for post in posts:
        assert (await telegram.answer_to(post)).links == SOURCES
    assert len(telegram.messages) == len(posts)
    assert telegram.faults.total()
