import pytest

from bot.core import phrases
from bot.store.tables.chats import SentRow
from bot.store.tables.groups import GroupRow, SpokenRow
from inference.labels import Verdict
from tests.fakes.core import CLAIM, RATED, SLOW, serving, until
from tests.fakes.telegram import ADMIN, CHANNEL, GROUP, MEMBER, MENTION
from tests.fakes.telegram_api import BOT, chat

ANONYMOUS = {"from": {"id": 1087968824, "is_bot": True, "first_name": "Group"}, "sender_chat": chat(GROUP)}
AS_CHANNEL = {"from": {"id": 136817688, "is_bot": True, "first_name": "Channel"}, "sender_chat": CHANNEL}
OLD_GROUP = -55


@pytest.fixture(autouse=True)
def group(telegram, core):
    core.changes = RATED
    return telegram.add_to_group(topics={900})


async def command(telegram, text, **fields):
    return await telegram.answer_to(await telegram.send(text, **{"group": GROUP, "member": ADMIN, **fields}))


async def change(telegram, panel, label):
    await telegram.press(panel, label, member=ADMIN)
    await until(lambda: label not in panel.buttons)


async def test_each_way_of_asking_is_answered_in_its_topic(telegram, core, running):
    where = {"group": GROUP, "topic": 900}
    post = await telegram.send(f"{CLAIM} 3", member=8, **where)
    for words, reply_to in [(f"/check {CLAIM} 1", 0), (f"{MENTION} {CLAIM} 2", 0), (f"/check{MENTION}", post)]:
        reply = await telegram.answer_to(await telegram.send(words, reply_to=reply_to, **where))
        assert (reply.member, reply.topic) == (GROUP, 900)
    assert [each.text for each in core.requests] == [f"{CLAIM} {number}" for number in (1, 2, 3)]
    assert {(each.chat_id, each.member_id) for each in core.requests} == {(GROUP, MEMBER)}
    assert (await telegram.answer_to(await telegram.send("/check", **where))).text == phrases.HOW_TO_CHECK


async def test_an_album_with_check_in_its_caption_is_read_whole(telegram, core, running):
    post = await telegram.send_photo(b"one", media_group_id="album", caption="/check", group=GROUP)
    await telegram.send_photo(b"two", media_group_id="album", group=GROUP)
    await telegram.answer_to(post)
    assert core.requests[0].pictures == [b"one", b"two"]


async def test_what_is_not_for_the_bot_gets_no_reply(telegram, core, bot):
    async with serving(bot, core):
        for text in [CLAIM, f"/check@other_bot {CLAIM}", "/help@other_bot", "/unknown", f"/unknown{MENTION}"]:
            await telegram.send(text, group=GROUP)
        await telegram.forward(f"/check {CLAIM} {MENTION}", group=GROUP)
        await command(telegram, "/help")
    assert (len(telegram.messages), core.requests) == (1, [])


async def test_an_admin_turns_auto_check_on_and_it_speaks_in_the_topic(telegram, group, running):
    assert (await command(telegram, "/autocheck", member=MEMBER)).text == phrases.ADMINS_ONLY
    panel = await command(telegram, "/autocheck")
    assert (await telegram.press(panel, "▶️ Turn on")).text == phrases.ADMINS_ONLY
    await change(telegram, panel, "▶️ Turn on")
    assert "turned on auto-check" in telegram.answers[None][0].text
    note = await telegram.answer_to(await telegram.forward(CLAIM, group=GROUP, topic=900))
    assert (note.topic, "Eastwick" in note.text) == (900, False)
    await telegram.press(note, "🔇 Remove and mute (admins)", member=ADMIN)
    assert note.is_deleted
    group.admins.clear()
    assert (await telegram.press(panel, "⏸ Turn off", member=ADMIN)).text == phrases.ADMINS_ONLY


async def test_placeholder_users_are_told_from_bots_and_from_each_other(telegram, core, bot):
    copy = {"from": {"id": 777000, "is_bot": False, "first_name": "T"}, "sender_chat": CHANNEL}
    async with serving(bot, core):
        assert (await command(telegram, "/autocheck on", **AS_CHANNEL)).text == phrases.ADMINS_ONLY
        assert "Auto-check is on" in (await command(telegram, "/autocheck on", **ANONYMOUS)).text
        await telegram.forward(CLAIM, group=GROUP, **{"from": {"id": 9, "is_bot": True, "first_name": "Bot"}})
        await telegram.answer_to(await telegram.forward(CLAIM, group=GROUP, is_automatic_forward=True, **copy))
    assert [each.member_id for each in core.requests] == [CHANNEL["id"]]


@pytest.mark.parametrize("new_text", ["The pool stays open", f"{MENTION} The pool stays open"])
async def test_an_edit_is_checked_and_another_takes_the_note_away(telegram, core, running, new_text):
    await change(telegram, await command(telegram, "/autocheck on"), "Check: forwards and links")
    post = await telegram.send("/unknown", group=GROUP)
    await telegram.edit(post, CLAIM)
    note = await telegram.answer_to(post)
    await telegram.press(note, "👍 Helpful")
    core.changes = {"verdict": Verdict.TRUE}
    await telegram.edit(post, new_text)
    await until(lambda: note.is_deleted)


async def test_it_can_react_instead_until_the_post_is_edited(telegram, running):
    await change(telegram, await command(telegram, "/autocheck on"), "If false: reply")
    post = await telegram.forward(CLAIM, group=GROUP)
    await until(lambda: telegram.reactions == {post: "🤔"})
    await telegram.edit(post, "ok")
    await until(lambda: telegram.reactions == {})


async def test_a_model_verdict_goes_to_the_admin_who_can_post_it(telegram, core, running):
    core.changes = {}
    await command(telegram, "/autocheck on")
    post = await telegram.forward(CLAIM, group=GROUP, topic=900)
    await until(lambda: len(telegram.answers[None]) == 2)
    report = telegram.answers[None][1]
    assert (report.member, report.links[0][1]) == (ADMIN, f"https://t.me/c/1234567890/900/{post}")
    assert (await telegram.press(report, "📣 Post in the group", member=ADMIN)).text == "Posted."
    assert telegram.answers[post][0].topic == 900


async def test_the_panel_says_why_the_bot_is_blind(telegram, group, running):
    panel = await command(telegram, "/autocheck")
    assert "⚠️" not in panel.text
    telegram.privacy_mode, group.members_can_send = True, False
    await change(telegram, panel, "Cool-down: a day")
    assert "/setprivacy" in panel.text
    assert "may not send" in panel.text
    group.admins.add(BOT["id"])
    await change(telegram, panel, "Cool-down: a week")
    assert "⚠️" not in panel.text


@pytest.mark.parametrize("is_announced", [True, False])
async def test_settings_follow_a_group_and_go_when_the_bot_is_removed(telegram, core, running, is_announced):
    def groups():
        return [row.chat_id for row in core.rows(GroupRow)]

    telegram.add_to_group(OLD_GROUP)
    await command(telegram, "/autocheck on", group=OLD_GROUP)
    await telegram.send(f"/check {CLAIM}", group=OLD_GROUP)
    telegram.make_supergroup(OLD_GROUP, GROUP, tell=is_announced)
    await until(lambda: groups() == [GROUP] and any(each.member == GROUP for each in telegram.messages.values()))
    await telegram.answer_to(await telegram.forward(CLAIM, group=GROUP))
    telegram.remove_from_group()
    await until(lambda: groups() == [])


async def test_a_post_that_is_deleted_meanwhile_gets_no_note(telegram, core, running, monkeypatch):
    monkeypatch.setattr("bot.core.groups.autocheck.reason_not_to_look", lambda *_: None)
    await command(telegram, "/autocheck on")
    telegram.deleted.add(await telegram.forward(SLOW, group=GROUP))
    core.release.set()
    figures = ""
    while "the post was gone: 1" not in figures:
        await command(telegram, "/stats")
        figures = telegram.answers[None][-1].text
        assert "Replied" not in figures
    assert core.rows(SpokenRow) == []


async def test_a_note_too_old_to_delete_is_blanked(telegram, core, running):
    await command(telegram, "/autocheck on")
    note = await telegram.answer_to(await telegram.forward(CLAIM, group=GROUP))
    await until(lambda: core.rows(SentRow))
    telegram.two_days_old.add(note.id)
    await telegram.press(note, "🔇 Remove and mute (admins)", member=ADMIN)
    assert (note.text, note.buttons) == ("This note was withdrawn.", {})


async def test_the_figures_go_to_the_admin_alone(telegram, running):
    answer = await command(telegram, "/stats", **ANONYMOUS)
    assert "press the button" in answer.text
    assert (await telegram.press(answer, "📊 Send me the figures")).text == phrases.ADMINS_ONLY
    await telegram.press(answer, "📊 Send me the figures", member=ADMIN)
    await command(telegram, "/stats")
    assert [each.member for each in telegram.messages.values() if "seven days" in each.text] == [ADMIN, ADMIN]


async def test_a_member_cannot_flood_a_group_with_commands(telegram, core, bot):
    async with serving(bot, core):
        for text in ["/help", "/check"] * 4:
            await telegram.send(text, group=GROUP)
        for _ in range(6):
            await command(telegram, "/help")
    assert len(telegram.messages) == 5 + 6
