import asyncio

import pytest

from bot.core import language, phrases
from bot.core.chat.conversation import COMMANDS
from bot.store.questions import QuestionStore
from tests.fakes import discord_payloads as payloads
from tests.fakes.core import CLAIM, SLOW, SOURCES, serving, soon, until
from tests.fakes.discord import MEMBER, MENTION


async def test_a_forward_gets_the_verdict_and_its_sources(discord, core, running):
    post = await discord.forward(CLAIM)
    reply = await discord.next_verdict()
    [request] = core.requests
    assert (request.text, request.member_id, request.chat_id, request.is_private) == (CLAIM, MEMBER, 0, True)
    assert reply.text.startswith("❌")
    assert (reply.member, reply.reply_to, reply.links) == (MEMBER, post, SOURCES)
    assert not reply.previews
    assert not reply.pings


async def test_media_without_text_is_explained(discord, running):
    post = await discord.send(attachments=[discord.upload(b"sound", "audio/ogg")])
    assert (await discord.answer_to(post)).text == phrases.NO_TEXT


async def test_commands_can_be_typed_in_a_private_chat(discord, core, running):
    help_text = (await discord.command("help")).text
    assert (await discord.command("start")).text == help_text
    for words in ("/start", "/help", "Help", "!help"):
        assert (await discord.answer_to(await discord.send(words))).text == help_text
    assert "Check this message" in (await discord.answer_to(await discord.send("/check"))).text
    for words in ("Help is on its way, says the mayor", f"/check {CLAIM}", "/checkers is a game"):
        await discord.answer_to(await discord.send(words))
    assert [each.text for each in core.requests] == ["Help is on its way, says the mayor", CLAIM, "/checkers is a game"]


async def test_bots_webhooks_system_messages_and_plain_replies_ask_nothing(discord, server, core, bot):
    call = {"text": f"{MENTION} Not from a member", "channel": server.general}
    async with serving(bot, core):
        await discord.send(**call, author=payloads.user(9, bot=True))
        await discord.send(**call, webhook_id="9")
        await discord.send(type=6)  # A message was pinned.
        reply = await discord.answer_to(await discord.send(f"{MENTION} {CLAIM}", channel=server.general))
        await discord.send("Thanks, that settles it", channel=server.general, reply_to=reply.id)
        await discord.answer_to(await discord.send(CLAIM))
    assert [request.text for request in core.requests] == [CLAIM]
    assert discord.sent.qsize() == 2


async def test_a_slow_check_shows_typing_and_holds_up_nobody(discord, core, running):
    await discord.send(SLOW, member=1)
    assert await soon(discord.typing.get()) == 1
    await discord.send(CLAIM, member=2)
    assert (await discord.next_reply()).member == 2
    core.release.set()
    assert (await discord.next_reply()).member == 1


async def test_a_mention_checks_the_post_that_it_answers_in_its_thread(discord, server, core, running):
    post = await discord.send(CLAIM, member=8, channel=server.thread)
    for name in (MENTION, f"<@&{server.bot_role}>", f"{MENTION} is this true?"):
        reply = await discord.answer_to(await discord.send(name, channel=server.thread, reply_to=post))
        assert (reply.channel, reply.pings) == (server.thread, False)
    assert {(each.text, each.chat_id, each.is_private) for each in core.requests} == {(CLAIM, server.id, False)}


async def test_a_reply_that_makes_a_claim_of_its_own_has_both_checked(discord, server, core, running):
    post = await discord.send("Any news?", member=8, channel=server.general)
    await discord.answer_to(await discord.send(f"{MENTION} {CLAIM}", channel=server.general, reply_to=post))
    assert core.requests[0].text == f"Any news?\n\n{CLAIM}"


async def test_without_the_intent_a_blank_quote_leads_to_the_menu_which_works(discord, server, core, bot):
    discord.has_content_intent = discord.gateway.allows_content = False
    async with serving(bot, core):
        post = await discord.forward(CLAIM, member=8, channel=server.general)
        call = await discord.send(f"{MENTION} is this true?", channel=server.general, reply_to=post)
        assert "Check this message" in (await discord.answer_to(call)).text
        reply = await discord.answer_to(await discord.pick(post))
    assert (reply.is_ephemeral, reply.member, reply.links) == (True, MEMBER, SOURCES)
    assert [(each.text, each.is_private) for each in core.requests] == [(CLAIM, False)]


@pytest.mark.parametrize("has_bot", [True, False])
async def test_slash_check_is_private(discord, core, running, has_bot):
    server = await discord.add_server(has_bot=has_bot)
    reply = await discord.command("check", CLAIM, picture=discord.upload(b"pixels"), channel=server.general)
    assert (reply.is_ephemeral, reply.links, reply.pings, reply.previews) == (True, SOURCES, False, False)
    [request] = core.requests
    assert (request.pictures, request.is_private, request.chat_id) == ([b"pixels"], True, server.id * has_bot)
    assert "Check this message" in (await discord.command("check", channel=server.general)).text


async def test_an_interaction_is_deferred_while_the_database_hangs(discord, running, monkeypatch):
    release, add = asyncio.Event(), QuestionStore.add

    async def stuck(*args, **kwargs):
        await release.wait()
        return await add(*args, **kwargs)

    monkeypatch.setattr(QuestionStore, "add", stuck)
    asked = await discord.start("check", CLAIM)
    await until(lambda: all(interaction.is_acknowledged for interaction in discord.interactions.values()))
    release.set()
    assert (await discord.answer_to(asked)).links == SOURCES


@pytest.mark.parametrize("has_expired", [False, True])
async def test_a_private_answer_outlives_a_restart(discord, server, bot, core, monkeypatch, has_expired):
    monkeypatch.setattr("bot.core.chat.inbox.GRACE_S", 0)
    async with serving(bot, core):
        await discord.start("check", SLOW, channel=server.general)
        await soon(core.slow_started.wait())
    core.release.set()
    if has_expired:
        discord.expire_tokens()
    async with serving(bot, core):
        reply = await discord.next_verdict()
    assert (reply.member, reply.channel) == (MEMBER, payloads.chat_with(MEMBER) if has_expired else server.general)
    assert ("📣 Share in this chat" in reply.buttons) != has_expired


async def test_commands_are_published_for_the_right_people_and_in_each_language(discord, bot, core, monkeypatch):
    class Wordy:
        def __init__(self, code):
            self.gettext = lambda text: text if code == "en" else f"{code} {text} " * 3

    monkeypatch.setattr(language, "catalogue", Wordy)
    async with serving(bot, core):
        assert (await discord.command("forget", locale="pt-BR")).text.startswith("pt ")
    commands = discord.commands
    assert commands.keys() == {*COMMANDS, "Check this message"}
    for name in ("check", "Check this message"):
        assert (commands[name]["integration_types"], commands[name]["contexts"]) == ([0, 1], [0, 1, 2])
    hidden = {name for name in commands if commands[name]["default_member_permissions"] == payloads.MANAGE_SERVER}
    assert hidden == {"autocheck", "stats", "reporthere"}
    assert (commands["stats"]["integration_types"], commands["stats"]["contexts"]) == ([0], [0])
    assert commands["check"]["description_localizations"].keys() == {"es-ES", "es-419", "pt-BR", "zh-CN", "zh-TW"}
    assert commands["Check this message"]["name_localizations"]["es-ES"].startswith("es ")
