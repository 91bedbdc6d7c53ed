"""One connection to Discord's gateway, and the work that its events start."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.core.chat.conversation import Conversation
from bot.core.errors import logged
from bot.core.waiting import patiently
from bot.discord.catching_up import PATIENCE_S, answer_missed, forget_left_servers
from bot.discord.commands import Commands, Translator
from bot.discord.faults import requesting
from bot.discord.messages import Messages
from bot.discord.messenger import DiscordMessenger
from bot.discord.presses import Presses

DIRECT_MESSAGES_SHARD = 0

log = logging.getLogger(__name__)


class Work:
    """discord.py starts a task for each event, and waits for none of them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    @contextmanager
    def handling(self, what: str) -> Iterator[None]:
        task = asyncio.current_task()
        assert task
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        with logged(what):
            yield

    async def wait(self, seconds: float) -> None:
        await asyncio.sleep(0)  # The latest events' tasks have yet to start.
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()


class Handlers:
    """They outlast a connection."""

    def __init__(self, conversation: Conversation, messenger: DiscordMessenger) -> None:
        self.conversation, self.messenger = conversation, messenger
        self.events, self.chores = Work(), Work()
        self.messages, self.presses = Messages(conversation, messenger), Presses(conversation, messenger)
        self.commands = Commands(conversation, messenger.interactions, self.events.handling)


class Gateway(discord.AutoShardedClient):
    def __init__(self, handlers: Handlers) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=handlers.messenger.sees_content),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
        )
        self._to = handlers
        self._tree = handlers.commands.tree(self)
        # discord.py has no option for this.
        self._connection.parsers["GUILD_CREATE"] = lambda guild: self._connection.parse_guild_create(_slim(guild))

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """At the configured address, where discord.py would go only to reconnect."""
        await super().launch_shard(DiscordWebSocket.DEFAULT_GATEWAY, shard_id, initial=initial)

    async def setup_hook(self) -> None:
        await self._tree.set_translator(Translator())
        self.dispatch("logged_in")

    async def on_logged_in(self) -> None:
        with self._to.chores.handling("Publishing the commands"):
            await patiently(self._publish, PATIENCE_S)

    async def on_shard_connect(self, shard_id: int) -> None:
        """Not called for a resumed session, which is sent what it missed."""
        log.info("Answering on Discord as %s, shard %d of %d", self.user, shard_id + 1, self.shard_count)
        with self._to.chores.handling("Looking for servers that were left"):
            await forget_left_servers(self, self._to.conversation, shard_id)
        if shard_id == DIRECT_MESSAGES_SHARD:
            with self._to.chores.handling("Catching up"):
                await answer_missed(self._to.messenger.client, self._to.conversation, self._to.messages.direct)

    async def on_message(self, message: discord.Message) -> None:
        with self._to.events.handling("A message"):
            await self._to.messages.posted(message)

    async def on_raw_message_edit(self, update: discord.RawMessageUpdateEvent) -> None:
        with self._to.events.handling("An edit"):
            await self._to.messages.updated(update.message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            with self._to.events.handling("A button"):
                await self._to.presses.pressed(interaction)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Not called for an outage."""
        with self._to.events.handling("Leaving a server"):
            await self._to.conversation.left(guild.id)

    async def _publish(self) -> None:
        with requesting(self):
            await self._tree.sync()


def _slim(guild: dict[str, Any]) -> Any:
    """What is worth its memory: where each channel and thread is, and the bot's role. Permissions are asked afresh."""
    channels = [
        channel | {"permission_overwrites": [], "name": "", "topic": None} for channel in guild.get("channels", [])
    ]
    roles = [role for role in guild.get("roles", []) if "bot_id" in role.get("tags", {})]
    return guild | {"channels": channels, "roles": roles}
