import asyncio
from datetime import timedelta

import pytest

from bot.core.chat.events import Content, Overheard
from bot.core.checker import Search
from bot.core.errors import UnavailableError
from bot.core.groups import autocheck
from bot.store.access import now
from bot.store.tables.checks import CheckRow
from bot.store.tables.groups import GroupRow, SpokenRow, TallyRow
from bot.store.turns import MAX_AN_HOUR, MAX_REPORTS_AN_HOUR
from inference.labels import Verdict
from tests.bot.core.chat.test_feedback import CORRECTED, review
from tests.fakes.core import CLAIM, FACT_CHECK, RATED, SLOW, soon, until
from tests.fakes.messenger import ADMIN, GROUP, action, in_group, question

pytestmark = pytest.mark.both_databases


class Group:
    def __init__(self, bot, chat):
        self.bot, self.chat = bot, chat

    @property
    def said(self):
        return [message for message in self.chat.in_chat(GROUP) if message.to.message_id]

    async def press(self, *labels, **origin):
        for label in labels:
            admin = in_group(ADMIN, **origin)
            await self.bot.press(action(await self.bot.command("autocheck", "", admin), label), admin)

    async def post(self, text=CLAIM, origin=None, age=timedelta(), is_edit=False, is_forward=True, wait=True):
        origin = origin or in_group()
        await self.bot.overhear(Overheard(origin, Content(text=text, is_forward=is_forward), now() - age, is_edit))
        if wait:
            await soon(self.bot.auto_check.idle())
        return origin

    async def stats(self):
        return (await self.bot.command("stats", "", in_group(ADMIN, is_private=True))).as_text()


@pytest.fixture
async def group(bot, chat, core):
    core.changes = RATED
    group = Group(bot, chat)
    await group.press("Turn on")
    return group


async def test_it_is_off_until_an_admin_turns_it_on_and_then_tells_the_group(bot, chat, core):
    group = Group(bot, chat)
    turn_on = action(await bot.command("autocheck", "", in_group(ADMIN)), "Turn on")
    assert "Only this group's admins" in (await bot.press(turn_on, in_group())).notice
    assert "Only this group's admins" in (await bot.command("autocheck", "on", in_group())).as_text()
    await group.post()
    assert (core.requests, chat.messages) == ([], [])
    chat.blindness = "Turn privacy mode off."
    assert "privacy mode" in (await bot.command("autocheck", "on", in_group(GROUP, speaks_for_group=True))).as_text()
    assert all(words in chat.messages[0].text for words in ("I read forwards", "stays on my server", "30 days"))


async def test_a_rumour_is_answered_once_and_without_the_posts_words(group, core):
    core.changes = RATED | {"fact_checks": [FACT_CHECK.model_copy(update={"title": CLAIM.upper()})]}
    await group.post(f"{CLAIM} https://spam.example")
    await group.post("They will shut the Eastwick pool, the council says")
    [reply] = group.said
    assert "Checks rated this False" in reply.text
    assert not any(word in str(reply.reply.lines).lower() for word in ("eastwick", "spam"))
    stats = await group.stats()
    assert all(words in stats for words in ("Replied: 1", "cool-down: 1", "2× "))


async def test_typed_messages_are_left_alone_then_stay_here_until_admins_choose(group, core):
    await group.post(is_forward=False)
    assert core.requests == []
    await group.press("Check:")
    await group.post(is_forward=False)
    await group.press("Typed messages")
    await group.post(is_forward=False)
    assert [request.search for request in core.requests] == [Search.NEVER, Search.UNLESS_PERSONAL]
    assert "even one that you type" in group.chat.messages[-1].text


@pytest.mark.parametrize("verdict", [Verdict.TRUE, Verdict.UNVERIFIED, Verdict.NO_CLAIM])
async def test_it_keeps_quiet_unless_the_post_is_false(group, core, verdict):
    core.changes = RATED | {"verdict": verdict, "claims": [] if verdict is Verdict.NO_CLAIM else [CLAIM]}
    await group.post()
    assert (len(core.requests), group.chat.messages[1:]) == (1, [])
    assert bool(core.rows(CheckRow)) == (verdict is not Verdict.NO_CLAIM)


async def test_a_model_verdict_goes_to_the_admin_who_can_post_it_once(group, core, bot, chat):
    core.changes = {}
    post = await group.post()
    [report] = chat.in_chat(ADMIN)
    assert group.said == []
    assert "Only this group's admins" in (await bot.press(report.action("Post"), in_group(9))).notice
    for _ in range(2):
        await bot.press(report.action("Post"), in_group(ADMIN, chat_id=ADMIN))
    assert [(message.to, "Likely false" in message.text) for message in group.said] == [(post.address, True)]


async def test_reports_follow_the_moderators_chat_and_never_reach_a_former_admin(group, core, bot, chat):
    await group.press("If false", "If false")
    chat.admins = {(GROUP, 3), (-7, 3)}
    await group.post()
    assert chat.in_chat(ADMIN) == []
    assert "Only" in (await bot.command("reporthere", str(GROUP), in_group(ADMIN, chat_id=-7))).as_text()
    await bot.command("reporthere", str(GROUP), in_group(3, chat_id=-7))
    await bot.moved(-7, -1007)
    await group.post()
    assert (len(chat.in_chat(-1007)), group.said) == (1, [])


async def test_it_keeps_quiet_on_a_post_that_only_comes_near_the_checked_claim(group, core):
    core.changes = RATED | {"confidence": 0.75}
    await group.post()
    assert (len(core.requests), group.said) == (1, [])


async def test_react_only_in_chosen_topics(group, chat):
    await group.press("If false", "Channels and topics", section_id=4)
    await group.post(origin=in_group(section_id=5))
    inside = await group.post(origin=in_group(section_id=4))
    assert (chat.reactions, group.said) == ([inside.address], [])


async def test_replies_are_capped_and_dropped_when_late(group, core):
    await group.post(age=timedelta(minutes=3))
    assert core.requests == []
    for n in range(MAX_AN_HOUR + 2):
        core.changes = RATED | {"fact_checks": [FACT_CHECK.model_copy(update={"claim": f"Rumour {n}"})]}
        await group.post(f"{CLAIM} {n}")
    assert len(group.said) == MAX_AN_HOUR


async def test_reports_have_a_cap_of_their_own(group, core, chat):
    core.changes = {}
    for n in range(MAX_REPORTS_AN_HOUR + 2):
        await group.post(f"{CLAIM} {n}")
    core.changes = RATED
    await group.post()
    assert (len(chat.in_chat(ADMIN)), len(group.said)) == (MAX_REPORTS_AN_HOUR, 1)


async def test_an_admin_can_remove_a_reply_and_mute_its_claim(group, bot, core):
    await group.post()
    button = group.said[0].action("mute")
    await bot.press(button, in_group())
    assert len(group.said) == 1
    await bot.press(button, in_group(ADMIN))
    await group.post()
    assert (group.said, "Muted by an admin: 1" in await group.stats()) == ([], True)
    await group.press("Unmute")
    await group.post()
    assert len(group.said) == 1


async def test_an_edit_is_looked_at_again_and_takes_an_outdated_reply_away(group, core):
    post = await group.post()
    await group.post(f"{CLAIM}!", post, is_edit=True)
    assert len(group.said) == 1
    core.changes = {"verdict": Verdict.UNVERIFIED}
    await group.post("Eastwick's council has voted to keep the pool open", post, is_edit=True)
    assert group.said == []


async def test_under_overload_auto_checks_are_shed_and_a_question_is_not(group, bot, core, chat, monkeypatch):
    monkeypatch.setattr(autocheck, "MAX_WAITING_IN_A_GROUP", 6)
    core.changes = {"verdict": Verdict.UNVERIFIED}
    monkeypatch.setattr("bot.core.groups.autocheck.reason_not_to_look", lambda *_: None)
    for _ in range(10):
        await group.post(SLOW, wait=False)
    await bot.ask(question(CLAIM))
    await until(lambda: len(chat.messages) == 2)
    core.release.set()
    assert "too busy: 4" in await group.stats()


async def test_a_full_platform_sheds_a_quiet_groups_auto_check_until_there_is_room(group, bot, chat, core, monkeypatch):
    monkeypatch.setattr(autocheck, "MAX_WAITING", 3)
    monkeypatch.setattr(autocheck, "reason_not_to_look", lambda *_: None)
    chat.admins.add((-7, ADMIN))
    await bot.command("autocheck", "on", in_group(ADMIN, chat_id=-7))
    for _ in range(3):
        await group.post(SLOW, in_group(chat_id=-7), wait=False)
    await group.post(wait=False)
    core.release.set()
    await soon(bot.auto_check.idle())
    assert group.said == []
    await group.post()
    assert len(group.said) == 1


async def test_settings_follow_a_supergroup_and_go_when_the_bot_leaves(group, bot, core):
    await group.post()
    await group.stats()
    for _ in range(2):
        await bot.moved(GROUP, -1_000_000_000_001)
    assert [(await bot.groups.settings(chat_id)).is_on for chat_id in (GROUP, -1_000_000_000_001)] == [False, True]
    await bot.left(-1_000_000_000_001)
    assert [core.rows(table) for table in (GroupRow, SpokenRow, TallyRow)] == [[], [], []]


async def test_nothing_more_is_read_until_the_members_have_been_told(bot, chat):
    chat.blocked.add(GROUP)
    assert "could not post here" in (await bot.command("autocheck", "on", in_group(ADMIN))).as_text()
    assert not (await bot.groups.settings(GROUP)).is_on
    chat.blocked.clear()
    await Group(bot, chat).press("Turn on", "Check:", "Check:")
    assert [message.text.split("\n")[0][13:] for message in chat.messages] == [
        "turned on auto-check",
        "changed auto-check",
    ]


async def test_a_note_names_the_checked_claim_unless_that_repeats_the_post(group, core):
    await group.post()
    core.changes = RATED | {"fact_checks": [FACT_CHECK.model_copy(update={"claim": f"It is said that {CLAIM}s"})]}
    await group.post(f"Listen! {CLAIM}.")
    assert [(FACT_CHECK.claim in note.text, "Eastwick" in note.text) for note in group.said] == [
        (True, False),
        (False, False),
    ]


async def test_sharing_the_fact_check_itself_is_not_called_false(group):
    await group.post(f"{CLAIM} {FACT_CHECK.url}/?utm_source=app")
    assert (group.said, "fact-check itself: 1" in await group.stats()) == ([], True)


async def test_reports_cannot_be_sent_into_the_group_itself_or_somebody_elses(group, bot):
    assert "Every member would see" in (await bot.command("reporthere", "", in_group(ADMIN))).as_text()
    assert "Only" in (await bot.command("reporthere", str(GROUP), in_group(ADMIN, chat_id=-7))).as_text()
    assert (await bot.groups.settings(GROUP)).reports_to is None


async def test_reports_find_a_new_reader_when_their_chat_or_admin_is_gone(group, bot, chat, core):
    core.changes = {}
    chat.admins = {(GROUP, 3), (-7, 3)}
    await bot.command("reporthere", str(GROUP), in_group(3, chat_id=-7))
    await bot.left(-7)
    panel = await bot.command("autocheck", "", in_group(3))
    assert "whom to send reports to" in panel.as_text()
    await bot.press(action(panel, "Cool-down"), in_group(3))
    await group.post()
    assert len(chat.in_chat(3)) == 1


async def test_muting_from_a_report_takes_away_the_note_that_it_posted(group, bot, chat, core):
    core.changes = {}
    await group.post()
    [report] = chat.in_chat(ADMIN)
    await bot.press(report.action("Post"), in_group(ADMIN))
    await bot.press(report.action("Mute"), in_group(ADMIN))
    assert (group.said, chat.in_chat(ADMIN)) == ([], [])


async def test_a_removal_outlasts_an_outage(group, bot, chat):
    async def fail_once(_message):
        del chat.remove
        raise UnavailableError

    await group.post()
    chat.remove = fail_once
    await bot.press(group.said[0].action("mute"), in_group(ADMIN))
    assert group.said == []


async def test_a_reply_that_failed_starts_no_cool_down(group, chat, monkeypatch):
    monkeypatch.setattr("bot.core.groups.speaking.PATIENCE_S", 0)
    chat.outages = 1
    for _ in range(2):
        await group.post()
    assert len(group.said) == 1


async def test_an_edit_takes_back_a_reply_that_was_on_its_way(group, chat, core, monkeypatch):
    send, acknowledged = chat.send, asyncio.Event()

    async def slow_send(*arguments):
        sent = await send(*arguments)
        await acknowledged.wait()
        return sent

    monkeypatch.setattr(chat, "send", slow_send)
    post = await group.post(wait=False)
    await until(lambda: group.said)
    core.changes = {"verdict": Verdict.TRUE}
    for text in ("The Eastwick pool stays open", "The Eastwick pool stays open this year"):
        await group.post(text, post, is_edit=True, wait=False)
    acknowledged.set()
    await soon(group.bot.auto_check.idle())
    assert group.said == []


async def test_editing_to_and_fro_does_not_lift_the_cap(group):
    post = in_group()
    for _ in range(MAX_AN_HOUR + 2):
        await group.post(CLAIM, post, is_edit=True)
        await group.post("ok", post, is_edit=True)
    assert f"Replied: {MAX_AN_HOUR}" in await group.stats()


async def test_an_edit_takes_a_note_away_after_auto_check_is_turned_off(group):
    post = await group.post()
    await group.press("Turn off")
    await group.post("The Eastwick pool stays open", post, is_edit=True)
    assert group.said == []


async def test_a_correction_to_true_takes_a_reaction_away_and_the_rumour_off_the_list(group, bot, chat, core):
    await group.press("If false")
    await group.post()
    assert len(chat.reactions) == 1
    review(core, CORRECTED)
    await bot.follow_ups.mend_replies()
    assert (chat.reactions, "Top rumours" in await group.stats()) == ([], False)


@pytest.mark.parametrize("is_muted", [False, True])
async def test_a_corrected_note_can_be_muted_and_never_becomes_a_model_verdict(group, bot, core, is_muted):
    await group.post()
    review(core, CORRECTED | {"verdict": Verdict.MIXED})
    await bot.follow_ups.mend_replies()
    if is_muted:
        await bot.press(group.said[0].action("mute"), in_group(ADMIN))
        await group.post()
    else:
        review(core, {}, is_news=False)
        await bot.follow_ups.mend_replies()
    assert group.said == []


async def test_one_member_or_group_does_not_hold_up_the_rest(group, bot, chat, core, monkeypatch):
    monkeypatch.setattr("bot.core.groups.autocheck.reason_not_to_look", lambda *_: None)
    chat.admins.add((-7, ADMIN))
    await bot.command("autocheck", "on", in_group(ADMIN, chat_id=-7))
    for n in range(autocheck.MAX_WAITING_IN_A_GROUP):
        await bot.overhear(Overheard(in_group(), Content(text=SLOW, links=[f"https://a.example/{n}"]), now()))
    await group.post(origin=in_group(9), wait=False)
    await group.post(origin=in_group(chat_id=-7), wait=False)
    await until(lambda: len(chat.in_chat(-7)) == 2)
    core.release.set()
    await soon(bot.auto_check.idle())
    assert "too busy: 10" in await group.stats()


async def test_a_report_that_maintainers_confirm_can_still_be_posted(group, bot, chat, core):
    core.changes = {}
    await group.post()
    review(core, CORRECTED | {"verdict": Verdict.FALSE})
    await bot.follow_ups.mend_replies()
    [report] = chat.in_chat(ADMIN)
    await bot.press(report.action("Post"), in_group(ADMIN))
    assert ["maintainers reviewed" in message.text for message in (report, *group.said)] == [True, True]
