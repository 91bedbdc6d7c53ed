"""What the bot does with each event."""

import asyncio
import logging
import re
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.core import phrases
from bot.core.checker import Platform
from bot.core.conversation import Conversation
from bot.core.reply import Reply
from bot.core.responding import help_reply, respond
from bot.discord.delivery import REQUEST_ERRORS, deliver, show_typing
from bot.discord.posts import read_post
from bot.discord.render import VOTE

log = logging.getLogger(__name__)


_HELP_REQUEST = re.compile(r"[/!]?(start|help)", re.IGNORECASE)
_COMMANDS = {"start": "See what this bot does", "help": "See how to check a post"}


class Client(discord.Client):
    """Each event's work is a task in `tasks`, which must be open before connecting. Those tasks never raise."""

    def __init__(self, conversation: Conversation) -> None:
        super().__init__(
            # Direct messages come with their content, so the privileged intent is not asked for.
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._conversation = conversation
        self.tasks = asyncio.TaskGroup()
        self.connected = asyncio.Event()
        self.tree = app_commands.CommandTree(self, allowed_contexts=app_commands.AppCommandContext(dm_channel=True))
        for name, description in _COMMANDS.items():
            self.tree.command(name=name, description=description)(_help_command)

    async def on_connect(self) -> None:
        log.info("Answering on Discord as %s", self.user)
        self.connected.set()

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system() or not isinstance(message.channel, discord.DMChannel):
            return
        make_reply = help_reply if _HELP_REQUEST.fullmatch(message.content) else partial(self._check, message)
        self.tasks.create_task(respond(make_reply, partial(deliver, post=message)))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            self.tasks.create_task(self._vote(interaction))

    async def _check(self, message: discord.Message) -> Reply:
        typing = self.tasks.create_task(show_typing(message))
        try:
            return await self._conversation.answer(read_post(message))
        finally:
            typing.cancel()

    async def _vote(self, interaction: discord.Interaction) -> None:
        # Discord waits three seconds, and a busy database may take longer. The vote counts either way.
        with suppress(*REQUEST_ERRORS):
            await interaction.response.defer(ephemeral=True, thinking=True)
        words = phrases.VOTE_NOT_SAVED
        if interaction.data and (vote := VOTE.fullmatch(str(interaction.data.get("custom_id")))):
            words = await self._conversation.vote(
                vote["check_id"], Platform.DISCORD, interaction.user.id, helpful=vote["choice"] == "helpful"
            )
        with suppress(*REQUEST_ERRORS):
            await interaction.edit_original_response(content=words)


async def _help_command(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(phrases.HELP)
