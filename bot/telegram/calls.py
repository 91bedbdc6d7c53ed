"""Whether a message calls on the bot, and which post it wants checked."""

import re
from dataclasses import dataclass

from telegram import Message

from bot.core.chat.events import Content
from bot.telegram.posts import content_of, replied_content

CHECK = "check"

_COMMAND = re.compile(r"/([A-Za-z0-9_]+)(?:@([A-Za-z0-9_]+))?(?:[\s:,]+|$)")
# "this one", "is that really true?": words that point at the message above, and are no claim themselves.
_POINTER = re.compile(r"[ -ɏ]{0,11}|.{0,4}|.{0,30}[?？]")


@dataclass(frozen=True)
class Call:
    command: str  # Empty for a mention.
    words: str  # The rest of the message.
    is_for_another_bot: bool = False


def call_in(message: Message, username: str) -> Call | None:
    """A forward's words are somebody else's, so they call nobody."""
    if message.forward_origin:
        return None
    text = message.text or message.caption or ""
    if command := _COMMAND.match(text):
        return Call(command[1].lower(), text[command.end() :], (command[2] or username).lower() != username.lower())
    words, mentions = re.subn(rf"(?<![\w/])@{re.escape(username)}\b[:,]? ?", "", text, flags=re.ASCII | re.IGNORECASE)
    return Call("", words.strip()) if mentions else None


def post_to_check(message: Message, call: Call, bot_id: int) -> Content:
    """A reply asks about the message that it answers, unless it brings a post of its own after /check."""
    own = content_of(message).model_copy(update={"text": call.words})
    replied = replied_content(message)
    if replied is None:
        return own
    author = message.reply_to_message.from_user if message.reply_to_message else None
    if not replied.is_readable or (author and author.id == bot_id):
        return own if own.is_readable else replied
    brings_a_post = own.pictures or own.links or (call.command and not _POINTER.fullmatch(call.words.strip()))
    return own if brings_a_post else replied
