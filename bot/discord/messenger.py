"""Gets replies to Discord. It needs the REST API only, so it works while the gateway is away."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial

import discord

from bot.core.chat.events import Address
from bot.core.chat.messenger import UndeliverableError
from bot.core.errors import UnavailableError
from bot.core.language import say
from bot.core.reply import Reply
from bot.core.waiting import in_background
from bot.discord import permissions, pictures, render
from bot.discord.addresses import Route, address_of, channel_at
from bot.discord.faults import RefusedWordsError, requesting
from bot.discord.interactions import ORIGINAL, Interactions

TYPING_AFTER_S = 0.3  # A quick answer needs no sign of life, and each one counts against the flood limit.
TYPING_REFRESH_S = 8.0  # Discord shows it for ten.
REACTION = "⚠️"


class DiscordMessenger:
    has_private_sections = True

    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.interactions = Interactions(client)
        self.sees_content = False  # Of messages in servers.

    def pages(self, reply: Reply) -> list[Reply]:
        return render.pages(reply)

    async def send(self, to: Address, page: Reply, once: str) -> Address:
        if route := Route.to(to):
            with suppress(UndeliverableError):
                return await self._write(page, partial(self._answer, to, route), route)
            # The token is of no more use. What was asked in private must not go into the channel.
            to = await self.private_chat(route.member_id) if route.is_ephemeral else to.place
        return await self._write(page, partial(self._post, to, once))

    async def edit(self, message: Address, page: Reply) -> None:
        async def edit(content: str, view: discord.ui.View) -> None:
            if webhook := await self._webhook_of(message):
                await webhook.edit_message(message.message_id, content=content, view=view)
            else:
                await self._message(message).edit(content=content, view=view)

        await self._write(page, edit, Route.to(message))

    async def replace_pressed(self, route: Route, page: Reply) -> None:
        """Edits the message that a button is on, however old it is."""
        webhook = await self.interactions.webhook(route)
        await self._write(page, lambda content, view: webhook.edit_message(ORIGINAL, content=content, view=view))

    async def remove(self, message: Address) -> None:
        with requesting(self.client):
            webhook = await self._webhook_of(message)
            await (webhook.delete_message(message.message_id) if webhook else self._message(message).delete())

    async def react(self, message: Address) -> None:
        with requesting(self.client):
            await self._message(message).add_reaction(REACTION)

    async def unreact(self, message: Address) -> None:
        assert self.client.user
        with requesting(self.client):
            await self._message(message).remove_reaction(REACTION, self.client.user)

    def typing(self, at: Address) -> AbstractAsyncContextManager[None]:
        return in_background(self._show_typing(at))

    async def download(self, picture: str) -> bytes:
        return await pictures.download(self.client, picture)

    async def private_chat(self, member_id: int) -> Address:
        with requesting(self.client):
            return address_of(None, (await self.client.create_dm(discord.Object(member_id))).id)

    async def is_admin(self, chat_id: int, member_id: int) -> bool:
        with requesting(self.client):
            return await permissions.manages_server(self.client, chat_id, member_id)

    async def why_blind(self, place: Address) -> str:
        with requesting(self.client):
            advice = await permissions.advice_on_permissions(self.client, place)
        intent = say(
            "I cannot read messages in servers. Whoever runs me must turn on Message Content Intent, "
            "on the Bot page of Discord's developer portal, and restart me."
        )
        return advice if self.sees_content else f"{intent} {advice}".strip()

    def link_to(self, message: Address) -> str:
        server = message.chat_id if message.channel_id else "@me"
        return f"https://discord.com/channels/{server}/{message.channel_id or message.chat_id}/{message.message_id}"

    async def _write[Returned](
        self, page: Reply, put: Callable[[str, discord.ui.View], Awaitable[Returned]], route: Route | None = None
    ) -> Returned:
        view = render.view(render.with_share_button(page.buttons) if route and route.is_ephemeral else page.buttons)
        with suppress(RefusedWordsError), requesting(self.client):
            return await put(render.content(page), view)
        # Discord blocks a message for one harmful address, and does not say which.
        with requesting(self.client):
            return await put(render.content(render.without_links(page)), view)

    async def _post(self, to: Address, once: str, content: str, view: discord.ui.View) -> Address:
        channel = channel_at(self.client, to)
        # In a server, a verdict whose post is gone would seem to be about the post above it.
        quoted = self._message(to).to_reference(fail_if_not_exists=bool(to.channel_id)) if to.message_id else None
        nonce = hashlib.blake2b(f"{channel.id} {once}".encode(), digest_size=12).hexdigest()
        sent = await channel.send(content, view=view, nonce=nonce, suppress_embeds=True, reference=quoted)  # type: ignore[arg-type]
        return address_of(channel.guild_id, channel.id, sent.id)

    async def _answer(self, to: Address, route: Route, content: str, view: discord.ui.View) -> Address:
        webhook = await self.interactions.webhook(route)
        if route.is_thinking and to.message_id:
            sent = await webhook.edit_message(ORIGINAL, content=content, view=view)
        else:
            sent = await webhook.send(content, view=view, ephemeral=route.is_ephemeral, suppress_embeds=True, wait=True)
        answered = route.model_copy(update={"is_thinking": False}).model_dump_json()
        return to.model_copy(update={"message_id": sent.id, "route": answered})

    async def _webhook_of(self, message: Address) -> discord.Webhook | None:
        """None if the message is to be reached through its channel."""
        route = Route.to(message)
        return await self.interactions.webhook(route) if route and (route.is_open or route.is_ephemeral) else None

    async def _show_typing(self, at: Address) -> None:
        await asyncio.sleep(TYPING_AFTER_S)
        with suppress(UndeliverableError, UnavailableError), requesting(self.client):
            while not at.route:
                await channel_at(self.client, at).typing()
                await asyncio.sleep(TYPING_REFRESH_S)

    def _message(self, address: Address) -> discord.PartialMessage:
        return channel_at(self.client, address).get_partial_message(address.message_id)
