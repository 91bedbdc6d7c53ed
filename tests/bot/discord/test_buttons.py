from datetime import timedelta

import pytest
from sqlmodel import Session

from bot.core import phrases
from bot.core.checker import Search
from bot.core.notes import Note
from bot.store.follow_ups import request_rechecks
from bot.store.tables.chats import SentRow
from bot.store.tables.checks import CheckRow, VoteRow
from inference.labels import Verdict
from tests.fakes.core import CLAIM, SOURCES, serving, until
from tests.fakes.discord import MEMBER, MENTION

SHARE = "📣 Share in this chat"
LONG = [(f"Source {number}", f"https://news.example/{number}".ljust(500, "a")) for number in range(8)]


def public(discord):
    return [shown for shown in discord.messages.values() if not shown.member]


async def test_votes_work_after_a_restart_and_only_the_voter_sees_them(discord, server, core, bot):
    async with serving(bot, core):
        reply = await discord.answer_to(await discord.send(f"{MENTION} {CLAIM}", channel=server.general))
    async with serving(bot, core):
        thanks = await discord.press(reply, "👍 Helpful")
        assert (thanks.text, thanks.is_ephemeral) == ("Thank you.", True)
        menu = await discord.press(reply, "🚩 This is wrong", member=8)
        assert menu.member == 8
        assert await discord.press(menu, "❔ Nobody can tell", member=8) is menu
        assert ("Your flag is saved" in menu.text, menu.buttons) == (True, {})
        reply.buttons["Unknown"] = "something else"
        assert (await discord.press(reply, "Unknown")).text == phrases.EXPIRED
    assert {(vote.member_id, vote.helpful) for vote in core.rows(VoteRow)} == {(MEMBER, True), (8, False)}
    assert (public(discord), reply.edits) == ([reply], 0)


async def test_a_search_that_is_allowed_under_a_private_answer_is_answered_privately(discord, server, core, running):
    core.changes = {"notes": [Note.KEPT_PRIVATE]}
    reply = await discord.command("check", CLAIM, channel=server.general)
    press = await discord.tap(reply, "🔎 Search the web")
    await until(lambda: any(shown.links for shown in discord.answers[press]))
    assert (core.requests[-1].search, core.requests[-1].is_private) == (Search.ALLOWED, True)
    assert (public(discord), reply.edits) == ([], 0)


async def test_forget_erases_and_replaces_its_question(discord, core, running):
    await discord.answer_to(await discord.send(CLAIM))
    question = await discord.command("forget")
    await discord.press(question, "Erase my data")
    assert (question.text.startswith("Done."), question.buttons, core.rows(CheckRow)) == (True, {}, [])


@pytest.mark.parametrize("has_bot", [True, False])
async def test_a_long_private_answer_is_shared_whole_and_once(discord, core, bot, has_bot):
    core.sources, server = LONG, await discord.add_server(has_bot=has_bot)
    async with serving(bot, core):
        asked = await discord.start("check", CLAIM, channel=server.general)
        await discord.next_verdict()
    private = discord.answers[asked]
    last, buttons = private[-1], private[-1].buttons
    assert len(private) > 1
    assert not public(discord)
    async with serving(bot, core):
        presses = [await discord.tap(last, SHARE) for _ in range(2)]
        assert sum(["already" in (await discord.answer_to(press)).text for press in presses]) == 1
        await until(lambda: SHARE not in last.buttons)
    copies = public(discord)
    assert [(copy.text, copy.links) for copy in copies] == [(page.text, page.links) for page in private]
    assert (copies[-1].buttons, any(copy.pings for copy in copies)) == (last.buttons, False)
    last.buttons = buttons
    async with serving(bot, core):
        assert "already" in (await discord.press(last, SHARE)).text
    assert public(discord) == copies


async def test_a_server_that_keeps_members_apps_private_gets_no_copy(discord, core, running):
    server = await discord.add_server(has_bot=False, allows_members_apps=False)
    reply = await discord.command("check", CLAIM, channel=server.general)
    await discord.tap(reply, SHARE)
    await until(lambda: any("does not let me" in shown.text for shown in discord.messages.values()))
    assert (len(discord.messages), public(discord), len(core.rows(SentRow))) == (2, [], 1)


async def test_an_answer_that_corrections_no_longer_reach_is_not_shared(discord, server, running):
    reply = await discord.command("check", CLAIM, channel=server.general)
    discord.expire_tokens()
    assert "too old" in (await discord.press(reply, SHARE)).text
    assert not public(discord)


@pytest.mark.parametrize("has_expired", [False, True])
async def test_a_correction_edits_the_shared_copy(discord, server, core, bot, monkeypatch, has_expired):
    async with serving(bot, core):
        reply = await discord.command("check", CLAIM, channel=server.general)
        copy = await discord.press(reply, SHARE)
    assert (copy.member, copy.links) == (0, SOURCES)
    if has_expired:
        discord.expire_tokens()
        monkeypatch.setattr("bot.discord.addresses.TOKEN_LIFE", timedelta(0))
    core.changes = {"verdict": Verdict.TRUE}
    with Session(core.engine) as session, session.begin():
        request_rechecks(session, [core.rows(CheckRow)[0].claim_key], None, is_news=True)
    async with serving(bot, core):
        await until(lambda: any("has been corrected" in shown.text for shown in discord.messages.values()))
    assert ("✅" in copy.text, "✅" in reply.text, SHARE in copy.buttons) == (True, not has_expired, False)
