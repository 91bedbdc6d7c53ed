"""Button presses, and the menus that they open and close."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from telegram import Bot, CallbackQuery, InlineKeyboardMarkup, Message, User
from telegram.helpers import create_deep_linked_url

from bot.core.chat.conversation import PATIENCE_S, Conversation
from bot.core.chat.events import Address, Origin, Pressed
from bot.core.chat.messenger import UndeliverableError, rewrite
from bot.core.errors import UnavailableError
from bot.core.reply import Reply
from bot.core.waiting import patiently
from bot.telegram.api import call
from bot.telegram.errands import Errands
from bot.telegram.posts import GROUPS, origin_of
from bot.telegram.render import keyboard

TOAST_CHARS = 60  # A longer notice would fade before it is read.
# Anybody can hand a member such a link, so it stands only for a press that changes nothing.
MENU_LINK = re.compile(r"(wrong)-(\w{1,48})", re.ASCII)


class Buttons:
    def __init__(self, bot: Bot, conversation: Conversation, errands: Errands) -> None:
        self._bot, self._conversation, self._errands = bot, conversation, errands

    async def on_press(self, press: CallbackQuery) -> None:
        origin = _origin(press)
        step = partial(self._conversation.press, press.data or "", origin)
        await self._errands.decide(step, partial(self._show, press, origin))

    async def menu_behind(self, link: re.Match[str], origin: Origin) -> Reply:
        pressed = await self._conversation.press(":".join(link.groups()), origin)
        return pressed.menu or Reply.plain(pressed.notice)

    async def _show(self, press: CallbackQuery, origin: Origin, pressed: Pressed) -> None:
        action, message = press.data or "", press.message if isinstance(press.message, Message) else None
        if pressed.menu and message is None:
            # The press did not bring the keyboard to add to. The menu opens in the member's private chat.
            link = create_deep_linked_url(self._bot.username, action.replace(":", "-"))
            await try_to(partial(press.answer, url=link))
        elif pressed.menu and message:
            # The choices come only after their question has been shown.
            if await try_to(partial(press.answer, pressed.menu.as_text(), show_alert=True)):
                await _change_menu(message, pressed.menu.buttons[0][0].action, keyboard(pressed.menu.buttons))
        else:
            await try_to(partial(press.answer, pressed.notice, show_alert=len(pressed.notice) > TOAST_CHARS))
        if pressed.replacement:
            messenger = self._conversation.outbox.messenger
            with suppress(UndeliverableError):
                await patiently(partial(rewrite, messenger, [origin.address], pressed.replacement, ""), PATIENCE_S)
        elif pressed.closes_menu and message:
            await _change_menu(message, action, None)


async def try_to(step: Callable[[], Awaitable[object]]) -> bool:
    """For what is soon too late, such as answering a press that was made while the bot was down."""
    with suppress(UndeliverableError, UnavailableError):
        await patiently(partial(call, step), PATIENCE_S)
        return True
    return False


def inline_origin(member: User, inline_message_id: str) -> Origin:
    """Telegram does not say which chat it is in, so it is kept from maintainers as a private chat's post is."""
    address = Address(chat_id=0, route=inline_message_id)
    return Origin(address=address, member_id=member.id, language=member.language_code or "", is_private=True)


def _origin(press: CallbackQuery) -> Origin:
    origin = inline_origin(press.from_user, press.inline_message_id or "")
    if press.inline_message_id or press.message is None:
        return origin
    if isinstance(press.message, Message):
        return origin_of(press.message, press.from_user)
    chat = press.message.chat
    address, in_group = Address(chat_id=chat.id, message_id=press.message.message_id), chat.type in GROUPS
    return origin.model_copy(update={"address": address, "in_group": in_group, "is_private": not in_group})


async def _change_menu(message: Message, action: str, menu: InlineKeyboardMarkup | None) -> None:
    """Puts `menu` in the place of the rows that have this action's verb."""
    verb = f"{action.partition(':')[0]}:"
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    kept = [row for row in rows if not str(row[0].callback_data).startswith(verb)]
    await try_to(
        partial(message.edit_reply_markup, InlineKeyboardMarkup([*kept, *(menu.inline_keyboard if menu else ())]))
    )
