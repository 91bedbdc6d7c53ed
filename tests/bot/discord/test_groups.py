import pytest

from bot.core import phrases
from bot.store.tables.chats import SentRow
from tests.fakes import discord_payloads as payloads
from tests.fakes.core import CLAIM, RATED, until
from tests.fakes.discord import ADMIN, MEMBER, MENTION


@pytest.fixture
async def panel(discord, server, core, running):
    core.changes = RATED
    return await discord.command("autocheck", "on", member=ADMIN, channel=server.general)


async def test_turning_it_on_tells_the_server_and_a_false_forward_gets_a_note(discord, server, panel):
    announcement = await discord.next_reply()
    assert ("turned on auto-check" in announcement.text, announcement.member) == (True, 0)
    assert (panel.member, "⚠️" in panel.text) == (ADMIN, False)
    note = await discord.answer_to(await discord.forward(CLAIM, channel=server.thread))
    assert (note.channel, note.pings, CLAIM in note.text) == (server.thread, False, False)


async def test_who_is_an_admin_is_asked_at_each_use(discord, server, panel):
    server.admins[9] = payloads.ADMINISTRATOR
    for member, may in {MEMBER: False, 9: True, payloads.OWNER: True}.items():
        answer = await discord.command("stats", member=member, channel=server.general)
        assert (answer.text != phrases.ADMINS_ONLY) == may
    del server.admins[ADMIN]
    assert (await discord.press(panel, "⏸ Turn off", member=ADMIN)).text == phrases.ADMINS_ONLY


async def test_a_channel_that_is_left_out_takes_its_threads_with_it(discord, server, core, panel):
    await discord.press(panel, "Here: checked", member=ADMIN)
    assert "Here: not checked" in panel.buttons
    for channel in (server.general, server.thread):
        await discord.forward("The library will close", channel=channel)
    await discord.answer_to(await discord.forward(CLAIM, channel=server.other))
    assert [request.text for request in core.requests] == [CLAIM]


async def test_it_can_react_only(discord, server, panel):
    await discord.press(panel, "If false: reply", member=ADMIN)
    post = await discord.forward(CLAIM, channel=server.general)
    await until(lambda: discord.reactions[post])
    assert (discord.reactions[post], discord.answers[post]) == (["⚠️"], [])
    await discord.update(post, message_snapshots=[], edited_timestamp=payloads.now())
    await until(lambda: not discord.reactions[post])


@pytest.mark.parametrize("has_channel", [False, True])
async def test_moderators_can_post_a_model_verdict_and_remove_it(discord, server, core, panel, has_channel):
    core.changes = {}
    if has_channel:
        await discord.command("reporthere", member=ADMIN, channel=server.other)
    while not discord.sent.empty():
        discord.sent.get_nowait()
    post = await discord.forward(CLAIM, channel=server.general)
    report = await discord.next_verdict()
    assert report.channel == (server.other if has_channel else payloads.chat_with(ADMIN))
    assert report.links[0] == ("Open the post", f"https://discord.com/channels/{server.id}/{server.general}/{post}")
    assert (await discord.press(report, "📣 Post in the group", member=ADMIN)).text == "Posted."
    [note] = discord.answers[post]
    assert (await discord.press(note, "🔇 Remove and mute (admins)", member=ADMIN)).text.startswith("Removed.")
    assert note.id not in discord.messages


async def test_an_edit_is_looked_at_again_but_a_preview_is_not(discord, server, core, panel):
    preview = [{"type": "article", "title": "A page", "url": "https://news.example/a"}]
    post = await discord.send("Look https://news.example/a", channel=server.general)
    first = await discord.answer_to(post)
    await until(lambda: core.rows(SentRow))
    await discord.update(post, embeds=preview)
    core.changes = {}
    await discord.edit(post, f"{CLAIM} https://news.example/a")
    await until(lambda: first.id not in discord.messages)
    await discord.update(post, embeds=preview, pinned=True)
    await discord.answer_to(await discord.send("The last one"))
    assert [request.text[:4] for request in core.requests] == ["Look", "East", "The "]


@pytest.mark.parametrize(
    ("lost", "in_thread", "named"),
    [
        (payloads.VIEW, False, "View Channel."),
        (payloads.READ_HISTORY | payloads.ADD_REACTIONS, False, "Read Message History, Add Reactions."),
        (payloads.SEND_IN_THREADS, True, "Send Messages in Threads."),
    ],
)
async def test_the_panel_names_missing_permissions(discord, server, running, lost, in_thread, named):
    server.bot_may &= ~lost
    panel = await discord.command(
        "autocheck", "on", member=ADMIN, channel=server.thread if in_thread else server.general
    )
    assert f"in this channel: {named}" in panel.text


async def test_an_edited_question_is_not_answered_again_by_auto_check(discord, server, core, panel):
    post = await discord.send(f"{MENTION} {CLAIM} https://a.example/", channel=server.general)
    await discord.answer_to(post)
    await discord.edit(post, f"{MENTION} {CLAIM}! https://a.example/")
    await discord.answer_to(await discord.forward(CLAIM, channel=server.general), wait_s=10)
    assert (len(discord.answers[post]), len(core.requests)) == (1, 2)
