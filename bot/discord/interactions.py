"""Acknowledges interactions in time, and gives the webhooks that answer them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import cast

import discord

from bot.core.chat.messenger import UndeliverableError
from bot.core.errors import UnavailableError
from bot.core.waiting import first_of, patiently
from bot.discord.addresses import Route
from bot.discord.faults import requesting

DEADLINE_S = 3.0  # Discord's.

# In the place of an id: the "thinking…" message, or the one that the button is on.
ORIGINAL = cast(int, "@original")


class Interactions:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._deferring: dict[int, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def deferring(self, interaction: discord.Interaction, head_start_s: float = 0) -> AsyncIterator[None]:
        """Defers once the block has ended or had its head start. The block runs even if Discord no longer listens."""
        ended = asyncio.Event()
        task = self._deferring[interaction.id] = asyncio.create_task(_defer(interaction, ended, head_start_s))
        task.add_done_callback(lambda _: self._deferring.pop(interaction.id, None))
        try:
            yield
        finally:
            ended.set()
            await task

    async def webhook(self, route: Route) -> discord.Webhook:
        """Its token works only once the interaction is deferred."""
        if task := self._deferring.get(route.interaction_id):
            await asyncio.wait([task])
        if not route.is_open:
            raise UndeliverableError("The interaction's token has run out")
        webhook = discord.Webhook.partial(self._client.application_id or 0, route.token, client=self._client)
        webhook.type = discord.WebhookType.application
        return webhook


async def _defer(interaction: discord.Interaction, ended: asyncio.Event, head_start_s: float) -> None:
    async def defer() -> None:
        with requesting(interaction.client):
            await interaction.response.defer(ephemeral=Route.of(interaction).is_ephemeral)

    with suppress(UndeliverableError, UnavailableError, TimeoutError):
        async with asyncio.timeout(DEADLINE_S):
            await first_of(ended, timeout_s=head_start_s)
            await patiently(defer, DEADLINE_S)
