import pytest

from bot.store.tables.chats import QuestionRow
from bot.store.tables.checks import VoteRow
from tests.fakes.core import CLAIM, SOURCES, serving, until
from tests.fakes.telegram import ADMIN, GROUP, MENTION

CHECK_IT = "🔎 Check it"
LONG_CLAIM = f"{CLAIM}, says @someone, and will build *flats* there"


async def test_typing_checks_and_stores_nothing(telegram, core, running):
    assert await telegram.type_inline(" ") == ([], False)
    [offered], is_shared = await telegram.type_inline(LONG_CLAIM)
    assert "*flats*" in offered.text
    assert not any([is_shared, offered.pings, offered.previews])
    assert (core.requests, core.rows(QuestionRow)) == ([], [])


@pytest.mark.parametrize("has_feedback", [True, False])
async def test_a_chosen_offer_becomes_the_answer_once(telegram, core, bot, has_feedback):
    telegram.inline_feedback = has_feedback
    async with serving(bot, core):
        message = await telegram.send_inline(LONG_CLAIM)
        telegram.tap(message, CHECK_IT)
        await telegram.press(message, CHECK_IT)
        await until(lambda: message.links == SOURCES)
    assert [(each.text, each.chat_id, each.is_private) for each in core.requests] == [(LONG_CLAIM, 0, True)]


async def test_after_a_restart_a_short_offer_works_and_a_long_one_says_so(telegram, core, bot):
    telegram.inline_feedback = False
    async with serving(bot, core):
        short, long = await telegram.send_inline(CLAIM), await telegram.send_inline(LONG_CLAIM)
    async with serving(bot, core):
        assert "too old" in (await telegram.press(long, CHECK_IT)).text
        await telegram.press(short, CHECK_IT)
        await until(lambda: short.links == SOURCES)


async def test_a_long_answer_is_cut_to_one_message_that_keeps_its_verdict(telegram, core, bot):
    core.sources = [(f"{number} " + "😀" * 100, f"https://news.example/{number}") for number in range(30)]
    async with serving(bot, core):
        message = await telegram.send_inline(CLAIM)
        await until(lambda: message.links)
    assert "Likely false" in message.bold[0]
    assert "does not fit" in message.text
    assert "👍 Helpful" in message.buttons


async def test_flagging_an_inline_answer_asks_in_the_private_chat(telegram, core, running):
    message = await telegram.send_inline(CLAIM)
    await until(lambda: message.links)
    address, _, payload = (await telegram.press(message, "🚩 This is wrong")).url.partition("?start=")
    assert address == "https://t.me/factstop_bot"
    menu = await telegram.answer_to(await telegram.send(f"/start {payload}"))
    assert "maintainers" in menu.text
    assert not core.rows(VoteRow)
    await telegram.press(menu, "❔ Nobody can tell")
    await until(lambda: not menu.buttons)
    assert (len(core.rows(VoteRow)), message.edits) == (1, 1)


async def test_a_guest_answer_owes_nothing_to_a_group_with_the_same_id(telegram, core, running):
    telegram.add_to_group()
    post = await telegram.send(CLAIM, group=GROUP, member=ADMIN)
    telegram.fail_next("answerGuestQuery", 502)
    message = await telegram.summon(f"{MENTION} true?", group=GROUP, reply_to=post)
    await until(lambda: message.links == SOURCES)
    assert [(each.text, each.chat_id) for each in core.requests] == [(CLAIM, 0)]
    assert "Write the claim" in (await telegram.summon(MENTION, group=GROUP)).text
    assert telegram.sent.empty()
