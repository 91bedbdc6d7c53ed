import pytest

from bot.core import phrases
from bot.core.checker import CheckRequest, Platform
from tests.fakes.core import CHECK_ID, CLAIM, SLOW, SOURCES, serving, soon
from tests.fakes.telegram import MEMBER, PHOTO


async def test_a_forward_gets_the_verdict_and_its_sources(telegram, core, running):
    post = await telegram.forward(CLAIM)
    reply = await telegram.next_reply()
    assert core.requests == [CheckRequest(text=CLAIM, platform=Platform.TELEGRAM)]
    assert reply.bold == ["❌ Likely false · 94% sure"]
    assert "Read 2 of 8 sources, then stopped:" in reply.text
    assert (reply.member, reply.reply_to, reply.links) == (MEMBER, post, SOURCES)
    assert not reply.previews


async def test_media_without_text_is_explained(telegram, running):
    await telegram.send(photo=PHOTO)
    assert (await telegram.next_reply()).text == phrases.NO_TEXT


async def test_a_rich_message_is_checked(telegram, running):
    await telegram.forward(rich_message={"blocks": [{"type": "paragraph", "text": CLAIM}]})
    assert CLAIM in (await telegram.next_reply()).text


async def test_each_album_gets_one_reply(telegram, core, bot):
    async with serving(bot, core):
        first = await telegram.forward(photo=PHOTO, media_group_id="album")
        await telegram.forward(photo=PHOTO, media_group_id="album", caption="Another post", member=8)
        await telegram.forward(photo=PHOTO, media_group_id="album", caption=CLAIM)
        replies = [await telegram.next_reply(), await telegram.next_reply()]
    assert sorted(request.text for request in core.requests) == ["Another post", CLAIM]
    assert [reply.reply_to for reply in replies if reply.member == MEMBER] == [first]
    assert telegram.sent.empty()


async def test_commands_get_help_unless_they_bring_a_post(telegram, core, running):
    for command in ["/start", "/start from-a-link", "/help@factstop_bot", "/unknown"]:
        await telegram.send(command)
        reply = await telegram.next_reply()
        assert (reply.text, reply.buttons) == (phrases.HELP, {})
    await telegram.forward(f"/help {CLAIM}")
    assert CLAIM in (await telegram.next_reply()).text


async def test_groups_bots_and_service_messages_get_no_reply(telegram, core, bot):
    async with serving(bot, core):
        await telegram.send("/help", chat={"id": -5, "type": "supergroup"})
        await telegram.send("In a group", chat={"id": -6, "type": "group"})
        await telegram.send("From a bot", **{"from": {"id": 9, "is_bot": True, "first_name": "Bot"}})
        await telegram.send(message_auto_delete_timer_changed={"message_auto_delete_time": 60})
        post = await telegram.send(CLAIM)
        assert (await telegram.next_reply()).reply_to == post
    assert [request.text for request in core.requests] == [CLAIM]
    assert telegram.sent.empty()


async def test_a_slow_check_shows_typing_and_holds_up_nobody(telegram, core, running):
    await telegram.send(SLOW, member=1)
    assert await soon(telegram.typing.get()) == 1
    await telegram.send(CLAIM, member=2)
    assert (await telegram.next_reply()).member == 2
    core.release.set()
    assert (await telegram.next_reply()).member == 1


@pytest.mark.parametrize("broken", ["checker", "adapter"])
async def test_a_failure_gets_a_plain_message(telegram, core, running, broken):
    core.error = RuntimeError("No model")
    await (telegram.send(CLAIM) if broken == "checker" else telegram.send(rich_message={"cells": 3}))
    assert (await telegram.next_reply()).text == phrases.FAILED


async def test_buttons_work_after_a_restart(telegram, core, bot):
    async with serving(bot, core):
        await telegram.send(CLAIM)
        reply = await telegram.next_reply()
    async with serving(bot, core):
        assert await telegram.press(reply, phrases.HELPFUL_BUTTON) == phrases.THANKS_FOR_HELPFUL
        assert await telegram.press(reply, phrases.WRONG_BUTTON, member=8) == phrases.THANKS_FOR_FLAG
        reply.buttons["Unknown"] = "something else"
        assert await telegram.press(reply, "Unknown") == phrases.VOTE_NOT_SAVED
    assert core.votes == [(CHECK_ID, Platform.TELEGRAM, MEMBER, True), (CHECK_ID, Platform.TELEGRAM, 8, False)]
    assert len(core.requests) == 1
