"""Discord on loopback, from the member's side.

async with FakeDiscord() as discord:
    ...  # Start a bot with discord.token, discord.api_url and discord.gateway_url.
    await discord.forward("Tea cures flu")
    print((await discord.next_verdict()).text)
"""

import asyncio

from tests.fakes import discord_payloads as payloads
from tests.fakes.chat import WAIT_S, Replies
from tests.fakes.discord_api import DiscordApi
from tests.fakes.discord_gateway import DIRECT_MESSAGES, GUILD_MESSAGES

MEMBER = 7

_COMMAND, _COMPONENT = 2, 3


class FakeDiscord(DiscordApi, Replies):
    async def send(self, text="", *, member=MEMBER, **fields):
        """Waits for a bot to connect, and returns the message's id. `fields` are those of Discord's Message."""
        await asyncio.wait_for(self.ready.wait(), WAIT_S)
        message_id = next(self._ids)
        if self.gateway.intents & (GUILD_MESSAGES if "guild_id" in fields else DIRECT_MESSAGES):
            await self.gateway.dispatch("MESSAGE_CREATE", payloads.message(message_id, member, text, **fields))
        return message_id

    async def forward(self, text="", *, member=MEMBER, **fields):
        return await self.send(
            member=member,
            message_reference={"type": 1, "channel_id": "1", "message_id": "2"},
            message_snapshots=[{"message": payloads.snapshot(text, **fields)}],
        )

    async def command(self, name, *, member=MEMBER):
        """Runs a published slash command, and returns the bot's answer."""
        await asyncio.wait_for(self.published.wait(), WAIT_S)
        return await self._interact(member, _COMMAND, {"id": self.commands[name]["id"], "name": name, "type": 1})

    async def press(self, reply, label, *, member=MEMBER):
        """Presses a button, and returns what the bot then tells the member."""
        return await self._interact(member, _COMPONENT, {"custom_id": reply.buttons[label], "component_type": 2})

    async def _interact(self, member, kind, data):
        await asyncio.wait_for(self.ready.wait(), WAIT_S)
        await self.gateway.dispatch("INTERACTION_CREATE", payloads.interaction(next(self._ids), member, kind, data))
        return await asyncio.wait_for(self.interaction_answers.get(), WAIT_S)
