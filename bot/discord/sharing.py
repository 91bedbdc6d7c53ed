"""Posts a copy of a private answer for everyone in the chat, once."""

from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from bot.core import phrases
from bot.core.chat.conversation import PATIENCE_S, Conversation
from bot.core.chat.events import Address
from bot.core.chat.messenger import UndeliverableError
from bot.core.chat.outbox import PAGES
from bot.core.errors import UnavailableError, logged
from bot.core.language import phrase, say
from bot.core.reply import Button, Buttons
from bot.core.waiting import patiently
from bot.discord import render
from bot.discord.addresses import TOKEN_LIFE, Route, address_of
from bot.discord.faults import requesting
from bot.discord.messenger import DiscordMessenger

MAX_FOLLOW_UPS = 5  # Discord's, where the bot is not a member.
STORED_WITHIN_S = 2  # An answer is shown a moment before it is stored.

_ALREADY = phrase("You have shared that already.")
_TOO_OLD = phrase("That answer is too old to share. Check the post again, and share the new one.")
_NOT_ALLOWED = phrase("Discord does not let me post that here for everyone. You can copy it instead.")


class Sharing:
    def __init__(self, conversation: Conversation, messenger: DiscordMessenger) -> None:
        self._conversation, self._messenger = conversation, messenger
        self._begun: TTLCache[str, bool] = TTLCache(10_000, TOKEN_LIFE.total_seconds())

    async def share(self, check_id: str, press: discord.Interaction) -> str:
        """What to tell the member, if anything."""
        if check_id in self._begun:
            return say(_ALREADY)
        self._begun[check_id] = True
        problem = phrases.TRY_AGAIN
        with logged("Sharing"):
            problem = await self._share(check_id, press)
        if not problem:
            return ""
        self._begun.pop(check_id, None)
        return say(problem)

    async def _share(self, check_id: str, press: discord.Interaction) -> str:
        assert press.message
        try:
            answer, is_shared = await patiently(partial(self._stored, check_id, press.message), STORED_WITHIN_S)
            if is_shared:
                return _ALREADY
            # Once its token has run out, a correction no longer reaches the private answer.
            texts = [await patiently(partial(self._text_of, page), PATIENCE_S) for page in answer]
        except UndeliverableError, _NotStoredError:
            return _TOO_OLD
        if len(texts) > MAX_FOLLOW_UPS and not press.is_guild_integration():
            return _NOT_ALLOWED
        route, buttons = Route.of(press).model_copy(update={"is_ephemeral": False}), _buttons_on(press.message)
        copies = []
        try:
            for number, text in enumerate(texts, 1):
                post = partial(self._post, route, text, buttons if number == len(texts) else ())
                copy_id = await patiently(post, PATIENCE_S)
                copies.append(address_of(press.guild_id, press.message.channel.id, copy_id, route))
        except UndeliverableError:
            return _NOT_ALLOWED
        finally:
            if copies:  # Even half of a verdict must be corrected.
                await self._conversation.shared(check_id, copies)
        with suppress(UndeliverableError, UnavailableError), requesting(self._messenger.client):
            await press.edit_original_response(view=render.view(buttons))
        return ""

    async def _stored(self, check_id: str, last_page: discord.Message) -> tuple[list[Address], bool]:
        """The private answer's pages, and whether its chat has a copy."""
        replies = [PAGES.validate_json(row.pages) for row in await self._conversation.outbox.store.replies_of(check_id)]
        answer = next((pages for pages in replies if pages[-1].message_id == last_page.id), None)
        if answer is None:
            raise _NotStoredError
        routes = [Route.to(pages[0]) for pages in replies]
        return answer, any(route and not route.is_ephemeral for route in routes)

    async def _text_of(self, page: Address) -> str:
        if (route := Route.to(page)) is None:
            raise UndeliverableError("That page went by direct message")
        webhook = await self._messenger.interactions.webhook(route)
        with requesting(self._messenger.client):
            return (await webhook.fetch_message(page.message_id)).content

    async def _post(self, route: Route, text: str, buttons: Buttons) -> int:
        webhook = await self._messenger.interactions.webhook(route)
        with requesting(self._messenger.client):
            copy = await webhook.send(text, view=render.view(buttons), suppress_embeds=True, wait=True)
            if copy.flags.ephemeral:
                await copy.delete()
                raise UndeliverableError("The server keeps members' own apps private")
        return copy.id


class _NotStoredError(UnavailableError):
    """Not yet, or no longer."""


def _buttons_on(message: discord.Message) -> Buttons:
    """All but the one that shares it."""
    rows = (
        tuple(
            Button(each.label or "", each.custom_id)
            for each in row.children
            if isinstance(each, discord.Button) and each.custom_id and not each.custom_id.startswith(render.SHARE)
        )
        for row in message.components
        if isinstance(row, discord.ActionRow)
    )
    return tuple(filter(None, rows))
