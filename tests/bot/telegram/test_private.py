import pytest

from bot.core import phrases
from bot.core.checker import MAX_PICTURE_BYTES
from bot.store.tables.checks import VoteRow
from tests.fakes.core import CLAIM, SLOW, SOURCES, serving, soon, until
from tests.fakes.telegram import MEMBER
from tests.fakes.telegram_api import BOT

HELPFUL, WRONG = "👍 Helpful", "🚩 This is wrong"
VOICE = {"file_id": "voice", "file_unique_id": "voice", "duration": 3}


async def test_a_forward_gets_the_verdict_and_its_sources(telegram, core, running):
    post = await telegram.forward(f"/help {CLAIM}", language="es-MX")
    reply = await telegram.next_verdict()
    [request] = core.requests
    assert (request.text, request.member_id, request.language) == (f"/help {CLAIM}", MEMBER, "es")
    assert request.is_private
    assert (reply.member, reply.reply_to, reply.links, reply.previews) == (MEMBER, post, SOURCES, False)


async def test_commands_get_help_unless_they_bring_a_post(telegram, core, running):
    for command in ["/start", "/start from-a-link", "/start forget-7", "/help@factstop_bot", "/unknown"]:
        assert "Forward or paste" in (await telegram.answer_to(await telegram.send(command))).text
    assert (await telegram.answer_to(await telegram.send("/check"))).text == phrases.HOW_TO_CHECK
    for command in ["/check", "/verify"]:
        await telegram.answer_to(await telegram.send(f"{command} {CLAIM}"))
    assert [request.text for request in core.requests] == [CLAIM, f"/verify {CLAIM}"]


async def test_each_album_gets_one_reply_with_all_its_pictures(telegram, core, bot):
    first = await telegram.send_photo(b"one", media_group_id="album")
    other = await telegram.send_photo(b"other", media_group_id="album", member=8)
    await telegram.send_photo(b"two", media_group_id="album", caption=CLAIM)
    async with serving(bot, core):
        await until(lambda: len(telegram.messages) == 2)
    assert {reply.reply_to for reply in telegram.messages.values()} == {first, other}
    assert sorted((each.text, each.pictures) for each in core.requests) == [("", [b"other"]), (CLAIM, [b"one", b"two"])]


@pytest.mark.parametrize("size", [MAX_PICTURE_BYTES + 1, 25_000_000])
async def test_a_picture_past_the_limit_is_refused(telegram, core, running, size):
    assert "10 MB" in (await telegram.answer_to(await telegram.send_photo(bytes(size)))).text
    assert not core.requests


async def test_voice_is_explained_and_what_no_member_said_is_ignored(telegram, core, bot):
    async with serving(bot, core):
        await telegram.send(CLAIM, **{"from": {"id": 9, "is_bot": True, "first_name": "Bot"}})
        await telegram.send(CLAIM, via_bot=BOT)
        await telegram.send(message_auto_delete_timer_changed={"message_auto_delete_time": 60})
        assert (await telegram.answer_to(await telegram.send(voice=VOICE))).text == phrases.NO_TEXT
    assert (len(telegram.messages), core.requests) == (1, [])


async def test_a_slow_check_shows_typing_and_holds_up_nobody(telegram, core, running):
    slow = await telegram.send(SLOW, member=1)
    assert await soon(telegram.typing.get()) == 1
    await telegram.answer_to(await telegram.send(CLAIM, member=2))
    core.release.set()
    await telegram.answer_to(slow)


async def test_a_message_that_cannot_be_read_gets_an_apology(telegram, running):
    assert (await telegram.answer_to(await telegram.send(rich_message={"cells": 3}))).text == phrases.FAILED


async def test_flagging_takes_two_taps_and_works_after_a_restart(telegram, core, bot):
    async with serving(bot, core):
        reply = await telegram.answer_to(await telegram.send(CLAIM))
    async with serving(bot, core):
        question = await telegram.press(reply, WRONG)
        assert question.is_alert
        assert "maintainers" in question.text
        await until(lambda: "Cancel" in reply.buttons)
        await telegram.press(reply, WRONG)
        await until(lambda: telegram.calls["editMessageReplyMarkup"] == 2)
        assert (reply.edits, core.rows(VoteRow)) == (1, [])
        assert "flag is saved" in (await telegram.press(reply, "❔ Nobody can tell")).text
        await until(lambda: list(reply.buttons) == [HELPFUL, WRONG])
        assert (await telegram.press(reply, HELPFUL, member=8)).text == "Thank you."
        reply.buttons["Unknown"] = "something else"
        assert (await telegram.press(reply, "Unknown")).text == phrases.EXPIRED
    assert sorted(vote.member_id for vote in core.rows(VoteRow)) == [MEMBER, 8]


async def test_the_choices_stay_shut_if_their_question_could_not_be_shown(telegram, core, bot):
    async with serving(bot, core):
        reply = await telegram.answer_to(await telegram.send(CLAIM))
        telegram.fail_next("answerCallbackQuery", 400, "Bad Request: query is too old")
        telegram.tap(reply, WRONG)
        await until(lambda: telegram.calls["answerCallbackQuery"])
    assert list(reply.buttons) == [HELPFUL, WRONG]


async def test_a_press_can_replace_its_message(telegram, running):
    question = await telegram.answer_to(await telegram.send("/forget"))
    await telegram.press(question, "Erase my data")
    await until(lambda: question.text.startswith("Done") and not question.buttons)
