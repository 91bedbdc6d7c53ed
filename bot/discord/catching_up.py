"""Finds out what happened while no process was connected. Discord repeats nothing to a new session."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

import discord

from bot.core.chat.conversation import Conversation
from bot.core.chat.messenger import UndeliverableError
from bot.core.errors import logged
from bot.core.waiting import patiently
from bot.discord.faults import requesting
from bot.discord.messages import is_from_member

MAX_CHATS = 1000
MAX_MESSAGES = 500  # In each.
AT_ONCE = 4
PATIENCE_S = 600
# A question can be missed while a later one is saved, so the reading goes back past the last.
LOOK_BACK = timedelta(days=1)


async def answer_missed(
    client: discord.Client, conversation: Conversation, take: Callable[[discord.Message], Awaitable[None]]
) -> None:
    """A question that is saved already is not answered again, thanks to its key."""
    chats = await patiently(partial(conversation.questions.recent_private_chats, MAX_CHATS), PATIENCE_S)
    unread = iter(chats.items())

    async def read() -> None:
        for chat_id, last_question in unread:
            with logged("Catching up"), suppress(UndeliverableError):
                for message in await patiently(partial(_unanswered, client, chat_id, last_question), PATIENCE_S):
                    await take(message)

    await asyncio.gather(*(read() for _ in range(AT_ONCE)))


async def forget_left_servers(client: discord.AutoShardedClient, conversation: Conversation, shard_id: int) -> None:
    """A new session lists all of its shard's servers, those in an outage too."""
    for guild_id in await patiently(conversation.groups.chat_ids, PATIENCE_S):
        if (guild_id >> 22) % (client.shard_count or 1) == shard_id and client.get_guild(guild_id) is None:
            await conversation.left(guild_id)


async def _unanswered(client: discord.Client, chat_id: int, last_question: int) -> list[discord.Message]:
    """Oldest first."""
    horizon = min(last_question, discord.utils.time_snowflake(discord.utils.utcnow() - LOOK_BACK))
    answered, waiting = set(), []
    with requesting(client):
        async for message in client.get_partial_messageable(chat_id).history(limit=MAX_MESSAGES):
            if message.id <= horizon:
                break
            if message.author == client.user and message.reference:
                answered.add(message.reference.message_id)
            elif is_from_member(message) and message.id not in answered:
                waiting.append(message)
    return waiting[::-1]
