"""What the bot does with each update."""

import asyncio
import logging
import re
from contextlib import suppress
from functools import partial
from typing import Any

from telegram import CallbackQuery, Message, Update
from telegram.error import TelegramError
from telegram.ext import BaseHandler, CallbackQueryHandler, MessageHandler, filters

from bot.core import phrases
from bot.core.checker import Platform
from bot.core.conversation import Conversation
from bot.core.reply import Reply
from bot.core.responding import help_reply, respond
from bot.telegram.delivery import deliver, show_typing
from bot.telegram.posts import read_post
from bot.telegram.render import VOTE

log = logging.getLogger(__name__)

ALBUM_QUIET_S = 1.0  # An album has no end marker.

_PRIVATE_POSTS = filters.UpdateType.MESSAGE & filters.ChatType.PRIVATE & ~filters.StatusUpdate.ALL
# /start may carry a deep link's payload. Any other command gets help too, unless there is text to check after it.
_HELP_REQUEST = re.compile(r"/(start|help)(@\w+)?(\s.*)?|/\w+(@\w+)?", re.IGNORECASE | re.DOTALL)


class Handlers:
    """Each update's work is a task in `tasks`, so no member waits for another. Those tasks never raise."""

    def __init__(self, conversation: Conversation, tasks: asyncio.TaskGroup) -> None:
        self._conversation = conversation
        self._tasks = tasks
        self._albums: dict[tuple[int, str], list[Message]] = {}

    def routes(self) -> list[BaseHandler[Any, Any, Any]]:
        return [MessageHandler(_PRIVATE_POSTS, self._on_message), CallbackQueryHandler(self._on_button)]

    async def _on_message(self, update: Update, _context: object) -> None:
        message = update.message
        if message is None or message.from_user is None or message.from_user.is_bot:
            return
        if message.media_group_id:
            key = (message.chat_id, message.media_group_id)
            if key not in self._albums:
                self._tasks.create_task(respond(partial(self._check_album, key), partial(deliver, post=message)))
            self._albums.setdefault(key, []).append(message)
        elif not message.forward_origin and _HELP_REQUEST.fullmatch(message.text or ""):
            self._tasks.create_task(respond(help_reply, partial(deliver, post=message)))
        else:
            self._tasks.create_task(respond(partial(self._check, [message]), partial(deliver, post=message)))

    async def _on_button(self, update: Update, _context: object) -> None:
        if update.callback_query:
            self._tasks.create_task(self._vote(update.callback_query))

    async def _check_album(self, key: tuple[int, str]) -> Reply:
        seen = 0
        while seen < len(self._albums[key]):
            seen = len(self._albums[key])
            await asyncio.sleep(ALBUM_QUIET_S)
        return await self._check(self._albums.pop(key))

    async def _check(self, messages: list[Message]) -> Reply:
        checked = asyncio.Event()
        self._tasks.create_task(show_typing(messages[0], until=checked))
        try:
            return await self._conversation.answer(read_post(messages))
        finally:
            checked.set()

    async def _vote(self, query: CallbackQuery) -> None:
        words = phrases.VOTE_NOT_SAVED
        if vote := VOTE.fullmatch(query.data or ""):
            words = await self._conversation.vote(
                vote["check_id"], Platform.TELEGRAM, query.from_user.id, helpful=vote["choice"] == "helpful"
            )
        # A press made while the bot was down is too old to answer. Its vote still counts.
        with suppress(TelegramError):
            await query.answer(words)
