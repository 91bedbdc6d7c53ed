"""Inline and guest mode: one message in a chat that the bot is not in, which it then edits into the answer."""

import hashlib
from contextlib import suppress
from functools import partial

from cachetools import TTLCache
from telegram import (
    Bot,
    CallbackQuery,
    ChosenInlineResult,
    InlineQuery,
    InlineQueryResultArticle,
    InputTextMessageContent,
    Message,
    User,
)
from telegram.constants import InlineKeyboardButtonLimit

from bot.core import phrases
from bot.core.chat.conversation import PATIENCE_S, Conversation
from bot.core.chat.events import Address, Content, Question
from bot.core.chat.messenger import UndeliverableError
from bot.core.language import say, speaking
from bot.core.reply import Button, Reply
from bot.core.waiting import patiently
from bot.telegram import render
from bot.telegram.api import call
from bot.telegram.buttons import inline_origin, try_to
from bot.telegram.calls import Call, call_in, post_to_check
from bot.telegram.errands import Errands
from bot.telegram.posts import origin_of

MAX_OFFERS = 10_000
OFFER_S = 600

_WHOLE, _HELD = "inline:", "offer:"


class Inline:
    def __init__(self, bot: Bot, conversation: Conversation, errands: Errands) -> None:
        self._bot, self._conversation, self._errands = bot, conversation, errands
        # Without inline feedback, only a press tells that an offer was taken, and it brings just 64 bytes.
        self._long_offers: TTLCache[str, str] = TTLCache(MAX_OFFERS, OFFER_S)

    async def offer(self, query: InlineQuery) -> None:
        results = []
        if text := query.query.strip():
            action = f"{_WHOLE}{text}"
            if len(action.encode()) > InlineKeyboardButtonLimit.MAX_CALLBACK_DATA:
                action = f"{_HELD}{hashlib.blake2b(text.encode(), digest_size=16).hexdigest()}"
                self._long_offers[action] = text
            with speaking(query.from_user.language_code or ""):
                # The button is needed with feedback too: a message without one cannot be edited.
                button = Button(say("🔎 Check it"), action)
                message = Reply.plain(say("Not checked yet: “{claim}”", claim=text), ((button,),))
                results.append(_article(say("Check this and post the answer"), message, text))
        await try_to(partial(query.answer, results, cache_time=0, is_personal=True))

    async def on_chosen(self, chosen: ChosenInlineResult) -> None:
        if chosen.inline_message_id:
            await self._ask(chosen.from_user, chosen.inline_message_id, chosen.query.strip())

    def is_for_me(self, press: CallbackQuery) -> bool:
        return bool(press.inline_message_id) and (press.data or "").startswith((_WHOLE, _HELD))

    async def on_press(self, press: CallbackQuery) -> None:
        action = press.data or ""
        text = action.removeprefix(_WHOLE) if action.startswith(_WHOLE) else self._long_offers.get(action)
        with speaking(press.from_user.language_code or ""):
            notice = say(phrases.CHECKING if text else phrases.EXPIRED)
        self._errands.start(partial(try_to, partial(press.answer, notice)))
        if text:
            await self._ask(press.from_user, press.inline_message_id or "", text)

    async def on_guest_message(self, message: Message) -> None:
        if not message.guest_query_id or (message.from_user and message.from_user.is_bot and not message.sender_chat):
            return
        called = call_in(message, self._bot.username)
        if called is None and message.reply_to_message:
            return  # Members talking about an answer.
        content = post_to_check(message, called or Call("", message.text or message.caption or ""), self._bot.id)
        # A guest chat's id may be another chat's too, so nothing is looked up or sent by it.
        origin = origin_of(message).model_copy(update={"in_group": False, "speaks_for_group": False, "section_id": 0})
        with speaking(await self._conversation.tongues.of(origin)):
            how = say("Write the claim after my name, or mention me in a reply to it.")
            words = say(phrases.NO_TEXT) if content.has_other_media else how
            placeholder = _article("factstop", Reply.plain(say(phrases.CHECKING) if content.is_readable else words))
        answer = partial(self._bot.answer_guest_query, message.guest_query_id, placeholder)
        # It is refused when it is too old, or was answered before a redelivery.
        with suppress(UndeliverableError):
            route = (await patiently(partial(call, answer), PATIENCE_S)).inline_message_id
            if content.is_readable:
                origin = origin.model_copy(update={"address": Address(chat_id=0, route=route)})
                await self._conversation.ask(Question(key=f"guest:{route}", origin=origin, content=content))

    async def _ask(self, member: User, route: str, text: str) -> None:
        """The choice and each press have one key, so the claim is checked once."""
        origin = inline_origin(member, route)
        await self._conversation.ask(Question(key=f"inline:{route}", origin=origin, content=Content(text=text)))


def _article(title: str, reply: Reply, description: str | None = None) -> InlineQueryResultArticle:
    page = render.pages(reply)[0]
    message = InputTextMessageContent(page.as_text(), link_preview_options=render.NO_PREVIEW)
    return InlineQueryResultArticle("check", title, message, render.keyboard(page.buttons), description=description)
