"""Hands each update to its handler, once, whether it came by polling or by webhook."""

import asyncio
from functools import partial

from cachetools import LRUCache
from telegram import Bot, ChatMember, ChatMemberRestricted, ChatMemberUpdated, Update

from bot.core.chat.conversation import Conversation
from bot.telegram.buttons import Buttons
from bot.telegram.errands import Errands
from bot.telegram.inline import Inline
from bot.telegram.messages import Messages
from bot.telegram.posts import GROUPS

KINDS = (
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.GUEST_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.INLINE_QUERY,
    Update.CHOSEN_INLINE_RESULT,
    Update.MY_CHAT_MEMBER,
)
REMEMBERED = 2000
TURN_S = 2.0  # How long an update waits for the one before it in its chat.


class Intake:
    def __init__(self, bot: Bot, conversation: Conversation, errands: Errands) -> None:
        self._conversation, self._errands = conversation, errands
        self._buttons = Buttons(bot, conversation, errands)
        self._messages = Messages(bot, conversation, errands, self._buttons)
        self._inline = Inline(bot, conversation, errands)
        self._taken: LRUCache[int, asyncio.Task[None]] = LRUCache(REMEMBERED)
        self._latest_in_chat: LRUCache[int, asyncio.Task[None]] = LRUCache(REMEMBERED)

    def take(self, update: Update) -> asyncio.Task[None]:
        """Acknowledge the update once its task `is_settled`."""
        if update.update_id not in self._taken:
            chat = update.effective_chat
            before = self._latest_in_chat.get(chat.id) if chat else None
            self._taken[update.update_id] = task = self._errands.start(partial(self._handle, update, before))
            if chat:
                self._latest_in_chat[chat.id] = task
        return self._taken[update.update_id]

    async def _handle(self, update: Update, before: asyncio.Task[None] | None) -> None:
        if before:
            await asyncio.wait([before], timeout=TURN_S)
        if update.message:
            await self._messages.on_message(update.message)
        elif update.edited_message:
            await self._messages.on_edit(update.edited_message)
        elif update.guest_message:
            await self._inline.on_guest_message(update.guest_message)
        elif update.inline_query:
            self._errands.start(partial(self._inline.offer, update.inline_query))
        elif update.chosen_inline_result:
            await self._inline.on_chosen(update.chosen_inline_result)
        elif press := update.callback_query:
            await (self._inline if self._inline.is_for_me(press) else self._buttons).on_press(press)
        elif update.my_chat_member and _is_removal(update.my_chat_member):
            await self._conversation.left(update.my_chat_member.chat.id)


def is_settled(task: asyncio.Task[None]) -> bool:
    return task.done() and not task.cancelled()


def _is_removal(change: ChatMemberUpdated) -> bool:
    now = change.new_chat_member
    is_out = now.status in (ChatMember.LEFT, ChatMember.BANNED)
    return change.chat.type in GROUPS and (is_out or (isinstance(now, ChatMemberRestricted) and not now.is_member))
