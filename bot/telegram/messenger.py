"""The core's messenger, on Telegram. An address's `route` is the id of an inline or guest message."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import Any

from aiolimiter import AsyncLimiter
from telegram import Bot, ReplyParameters
from telegram.constants import ChatAction, FloodLimit, ReactionEmoji

from bot.core.chat.events import Address
from bot.core.chat.messenger import UndeliverableError
from bot.core.checker import MAX_PICTURE_BYTES, picture_too_large
from bot.core.errors import UnavailableError
from bot.core.reply import Reply
from bot.core.waiting import in_background
from bot.telegram import render
from bot.telegram.api import MovedError, TokenError, call
from bot.telegram.rights import why_blind

TYPING_AFTER_S = 0.3  # A quicker answer needs none.
TYPING_REFRESH_S = 4.0  # Telegram shows it for five.

_SUPERGROUP_IDS = -(10**12)  # They count down from here.


class TelegramMessenger:
    has_private_sections = False

    def __init__(self, bot: Bot, moved: Callable[[int, int], Awaitable[None]]) -> None:
        self._bot, self._moved = bot, moved
        self._pace = AsyncLimiter(FloodLimit.MESSAGES_PER_SECOND, 1)

    def pages(self, reply: Reply) -> list[Reply]:
        return render.pages(reply)

    async def send(self, to: Address, page: Reply, once: str) -> Address:
        if to.route:
            await self.edit(to, page)
            return to
        post = partial(
            self._bot.send_message,
            to.chat_id,
            message_thread_id=to.channel_id or None,
            reply_parameters=ReplyParameters(to.message_id, allow_sending_without_reply=not to.only_as_reply)
            if to.message_id
            else None,
        )
        try:
            sent = await self._write(to.chat_id, post, page)
        except MovedError as moved:
            # Messages are numbered afresh there.
            if to.only_as_reply:
                raise
            return await self.send(Address(chat_id=moved.new_chat_id), page, once)
        return Address(chat_id=to.chat_id, channel_id=to.channel_id, message_id=sent.message_id)

    async def edit(self, message: Address, page: Reply) -> None:
        if message.route:
            edit, page = partial(self._bot.edit_message_text, inline_message_id=message.route), render.on_its_own(page)
        else:
            edit = partial(self._bot.edit_message_text, chat_id=message.chat_id, message_id=message.message_id)
        try:
            await self._write(message.chat_id, edit, page)
        except UndeliverableError as refusal:
            if not _is_unchanged(refusal):
                raise

    async def remove(self, message: Address) -> None:
        # An inline message cannot be deleted, and the page that is to go is the same message as the first.
        if not message.route:
            await self._in_chat(message.chat_id, partial(self._bot.delete_message, message.chat_id, message.message_id))

    async def react(self, message: Address) -> None:
        react = partial(
            self._bot.set_message_reaction, message.chat_id, message.message_id, ReactionEmoji.THINKING_FACE
        )
        await self._in_chat(message.chat_id, react)

    async def unreact(self, message: Address) -> None:
        await self._in_chat(
            message.chat_id, partial(self._bot.set_message_reaction, message.chat_id, message.message_id)
        )

    def typing(self, at: Address) -> AbstractAsyncContextManager[None]:
        return in_background(self._keep_typing(at))

    async def download(self, picture: str) -> bytes:
        too_big = picture_too_large()
        try:
            file = await call(partial(self._bot.get_file, picture))
        except UndeliverableError as refusal:
            raise too_big if "too big" in str(refusal) else refusal from None
        if (file.file_size or 0) > MAX_PICTURE_BYTES:
            raise too_big
        try:
            return bytes(await call(file.download_as_bytearray))
        except TokenError:  # The library's name for any 404.
            raise UndeliverableError from None

    async def private_chat(self, member_id: int) -> Address:
        if member_id < 0:  # Whoever wrote in a chat's name is unknown, and that chat is no private place.
            raise UndeliverableError
        return Address(chat_id=member_id)

    async def is_admin(self, chat_id: int, member_id: int) -> bool:
        # This lists anonymous admins too, and unlike getChatMember it works for a bot that is no admin.
        try:
            admins = await self._in_chat(chat_id, partial(self._bot.get_chat_administrators, chat_id))
        except MovedError as moved:
            return await self.is_admin(moved.new_chat_id, member_id)
        return any(admin.user.id == member_id for admin in admins)

    async def why_blind(self, place: Address) -> str:
        return await self._in_chat(place.chat_id, partial(why_blind, self._bot, place.chat_id))

    def link_to(self, message: Address) -> str:
        if message.chat_id > _SUPERGROUP_IDS:
            return ""
        path = filter(None, (_SUPERGROUP_IDS - message.chat_id, message.channel_id, message.message_id))
        return f"https://t.me/c/{'/'.join(map(str, path))}"

    async def _write(self, chat_id: int, method: Callable[..., Awaitable[Any]], page: Reply) -> Any:
        async def write(page: Reply) -> Any:
            await self._pace.acquire()
            return await method(
                text=page.as_text(),
                entities=render.entities(page),
                reply_markup=render.keyboard(page.buttons),
                link_preview_options=render.NO_PREVIEW,
            )

        try:
            return await self._in_chat(chat_id, partial(write, page))
        except UndeliverableError as refusal:
            has_links = any(span.url for spans in page.lines for span in spans)
            if not has_links or isinstance(refusal, MovedError) or _is_unchanged(refusal):
                raise
        return await self._in_chat(chat_id, partial(write, render.with_addresses_spelled_out(page)))

    async def _in_chat[Returned](self, chat_id: int, step: Callable[[], Awaitable[Returned]]) -> Returned:
        try:
            return await call(step)
        except MovedError as moved:
            await self._moved(chat_id, moved.new_chat_id)
            raise

    async def _keep_typing(self, at: Address) -> None:
        await asyncio.sleep(TYPING_AFTER_S)
        with suppress(UndeliverableError, UnavailableError):
            while not at.route:
                await call(partial(self._bot.send_chat_action, at.chat_id, ChatAction.TYPING, at.channel_id or None))
                await asyncio.sleep(TYPING_REFRESH_S)


def _is_unchanged(refusal: UndeliverableError) -> bool:
    return "not modified" in str(refusal)
