"""What a message in a private chat or a group leads to."""

from contextlib import suppress
from functools import partial

import limits
from cachetools import LRUCache
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from telegram import Bot, Message

from bot.core import phrases
from bot.core.chat.conversation import COMMANDS, Conversation
from bot.core.chat.events import Content, Origin, Overheard, Question
from bot.core.chat.messenger import UndeliverableError
from bot.core.language import say, speaking
from bot.core.reply import Reply
from bot.telegram.buttons import MENU_LINK, Buttons
from bot.telegram.calls import CHECK, Call, call_in, post_to_check
from bot.telegram.errands import Errands
from bot.telegram.posts import content_of, origin_of

OPEN_ALBUMS = 1000
# For each member. Every answer is public, and takes one of the 20 messages a minute that a bot may send to a group.
COMMANDS_IN_A_GROUP = limits.parse("5/minute")


class Messages:
    def __init__(self, bot: Bot, conversation: Conversation, errands: Errands, buttons: Buttons) -> None:
        self._bot, self._conversation, self._errands, self._buttons = bot, conversation, errands, buttons
        self._asked_albums: LRUCache[str, bool] = LRUCache(OPEN_ALBUMS)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def on_message(self, message: Message) -> None:
        if message.migrate_to_chat_id:
            await self._conversation.moved(message.chat_id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            await self._conversation.moved(message.migrate_from_chat_id, message.chat_id)
        elif self._is_from_a_member(message):
            origin = origin_of(message)
            try:
                await self._read(message, origin)
            except Exception:
                if origin.is_private:
                    self._errands.start(partial(self._tell, origin, phrases.FAILED))
                raise

    async def on_edit(self, message: Message) -> None:
        origin = origin_of(message)
        # Telegram also reports changes that no member made, and those may have no date.
        if origin.in_group and message.edit_date and self._is_from_a_member(message):
            # A call is not answered twice, but a note on what the message said before must still go.
            content = Content() if call_in(message, self._bot.username) else content_of(message)
            await self._conversation.overhear(Overheard(origin, content, message.edit_date, is_edit=True))

    async def _read(self, message: Message, origin: Origin) -> None:
        call = call_in(message, self._bot.username)
        if call and origin.in_group and (call.is_for_another_bot or call.command not in ("", *COMMANDS)):
            return
        if call and call.command in ("", CHECK):
            await self._ask(message, origin, post_to_check(message, call, self._bot.id))
        elif call and (call.command in COMMANDS or not call.words):
            await self._command(call, origin)
        elif _is_empty(content := content_of(message)):
            return  # A service message.
        elif origin.is_private or self._key(message) in self._asked_albums:
            await self._ask(message, origin, content)
        elif origin.in_group:
            await self._conversation.overhear(Overheard(origin, content, message.date))

    async def _ask(self, message: Message, origin: Origin, content: Content) -> None:
        if _is_empty(content):
            if await self._may_command(origin):
                self._errands.start(partial(self._tell, origin, phrases.HOW_TO_CHECK))
            return
        key, is_album = self._key(message), bool(message.media_group_id)
        if is_album:
            self._asked_albums[key] = True  # Only the part with the caption calls the bot.
        await self._conversation.ask(Question(key=key, origin=origin, content=content, is_album=is_album))

    async def _command(self, call: Call, origin: Origin) -> None:
        if not await self._may_command(origin):
            return
        if call.command == "start" and origin.is_private and (link := MENU_LINK.fullmatch(call.words)):
            step = partial(self._buttons.menu_behind, link, origin)
        else:
            step = partial(self._conversation.command, call.command, call.words, origin)
        await self._errands.decide(step, partial(self._reply, origin))

    async def _may_command(self, origin: Origin) -> bool:
        chat_id = origin.address.chat_id
        if not origin.in_group or self._limiter.hit(COMMANDS_IN_A_GROUP, str(chat_id), str(origin.member_id)):
            return True
        return await self._conversation.admin.is_admin(origin, chat_id)

    async def _tell(self, origin: Origin, phrase: str) -> None:
        with speaking(await self._conversation.tongues.of(origin)):
            await self._reply(origin, Reply.plain(say(phrase)))

    async def _reply(self, origin: Origin, reply: Reply) -> None:
        with suppress(UndeliverableError):
            await self._conversation.outbox.send(origin.address, reply)

    def _is_from_a_member(self, message: Message) -> bool:
        if message.via_bot and message.via_bot.id == self._bot.id:
            return False  # Inline mode answers it.
        # The placeholder users of anonymous admins and channels are marked as bots.
        return bool(message.sender_chat or (message.from_user and not message.from_user.is_bot))

    def _key(self, message: Message) -> str:
        """Each bot numbers its private chats' messages from one, and a database may outlive its bot."""
        post = f"album {message.media_group_id}" if message.media_group_id else message.message_id
        return f"{self._bot.id}:{message.chat_id}:{post}"


def _is_empty(content: Content) -> bool:
    return not (content.is_readable or content.has_other_media)
