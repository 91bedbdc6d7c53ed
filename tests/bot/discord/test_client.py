from bot.core import phrases
from bot.core.checker import CheckRequest, Platform
from tests.fakes import discord_payloads as payloads
from tests.fakes.core import CHECK_ID, CLAIM, SLOW, SOURCES, serving, soon
from tests.fakes.discord import MEMBER


async def test_a_forward_gets_the_verdict_and_its_sources(discord, core, running):
    post = await discord.forward(CLAIM)
    reply = await discord.next_reply()
    assert core.requests == [CheckRequest(text=CLAIM, platform=Platform.DISCORD)]
    assert reply.text.startswith(f"❌ Likely false · 94% sure\n“{CLAIM}”\n\nRead 2 of 8 sources, then stopped:")
    assert (reply.member, reply.reply_to, reply.links) == (MEMBER, post, SOURCES)
    assert not reply.previews
    assert not reply.pings


async def test_media_without_text_is_explained(discord, running):
    await discord.send(attachments=[payloads.PICTURE])
    assert (await discord.next_reply()).text == phrases.NO_TEXT


async def test_help_comes_by_slash_command_and_by_typing(discord, running):
    for name in ("start", "help"):
        assert await discord.command(name) == phrases.HELP
    for words in ("/start", "/help", "Help"):
        await discord.send(words)
        reply = await discord.next_reply()
        assert (reply.text, reply.buttons) == (phrases.HELP, {})
    await discord.send("Help is on its way, says the mayor")
    assert (await discord.next_reply()).links == SOURCES


async def test_servers_bots_and_system_messages_get_no_reply(discord, core, bot):
    async with serving(bot, core):
        await discord.send("From a bot", author=payloads.user(9, bot=True))
        await discord.send(type=6)  # A message was pinned.
        # Past the intents, which would hold it back.
        await discord.gateway.dispatch("MESSAGE_CREATE", payloads.message(1, 8, "In a server", guild_id="5"))
        post = await discord.send(CLAIM)
        assert (await discord.next_reply()).reply_to == post
    assert [request.text for request in core.requests] == [CLAIM]
    assert discord.sent.empty()


async def test_a_slow_check_shows_typing_and_holds_up_nobody(discord, core, running):
    await discord.send(SLOW, member=1)
    assert await soon(discord.typing.get()) == 1
    await discord.send(CLAIM, member=2)
    assert (await discord.next_reply()).member == 2
    core.release.set()
    assert (await discord.next_reply()).member == 1


async def test_a_failure_gets_a_plain_message(discord, core, running):
    core.error = RuntimeError("No model")
    await discord.send(CLAIM)
    assert (await discord.next_reply()).text == phrases.FAILED


async def test_buttons_work_after_a_restart(discord, core, bot):
    async with serving(bot, core):
        await discord.send(CLAIM)
        reply = await discord.next_reply()
    await discord.gateway.drop()
    async with serving(bot, core):
        assert await discord.press(reply, phrases.HELPFUL_BUTTON) == phrases.THANKS_FOR_HELPFUL
        assert await discord.press(reply, phrases.WRONG_BUTTON, member=8) == phrases.THANKS_FOR_FLAG
        reply.buttons["Unknown"] = "something else"
        assert await discord.press(reply, "Unknown") == phrases.VOTE_NOT_SAVED
    assert core.votes == [(CHECK_ID, Platform.DISCORD, MEMBER, True), (CHECK_ID, Platform.DISCORD, 8, False)]
