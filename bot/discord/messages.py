"""What the bot does with a message: it is a question, a typed command, or only overheard."""

import re
from datetime import timedelta

import discord
from cachetools import TTLCache

from bot.core.chat.conversation import COMMANDS, PATIENCE_S, Conversation
from bot.core.chat.events import Content, Origin, Overheard, Question
from bot.core.language import say, speaking
from bot.core.reply import Reply
from bot.discord.addresses import origin_of_message
from bot.discord.messenger import DiscordMessenger
from bot.discord.posts import read_post
from retrieval.posts.cleaning import links_in

EDIT_IS_NEW = timedelta(minutes=10)
EDITS_KEPT = 10_000
REQUEST_CHARS = 30

_TYPED_COMMAND = re.compile(
    rf"(?:/|!?(?=(?:start|help)\Z))(?P<name>{'|'.join(COMMANDS)})(?:\s+(?P<argument>.*))?", re.IGNORECASE | re.DOTALL
)


def how_to_ask() -> Reply:
    return Reply.plain(
        say(
            "Write the claim after /check or after my name. For a message that is already posted, "
            "right-click or hold it, then choose Apps and “Check this message”."
        )
    )


def is_from_member(message: discord.Message) -> bool:
    is_written = message.type in (discord.MessageType.default, discord.MessageType.reply)
    return is_written and not (message.author.bot or message.webhook_id)


class Messages:
    def __init__(self, conversation: Conversation, messenger: DiscordMessenger) -> None:
        self._conversation, self._messenger = conversation, messenger
        self._edits: TTLCache[tuple[int, float], bool] = TTLCache(EDITS_KEPT, EDIT_IS_NEW.total_seconds())
        self.is_overhearing = True

    async def posted(self, message: discord.Message) -> None:
        if not is_from_member(message):
            return
        if isinstance(message.channel, discord.DMChannel):
            await self.direct(message)
        elif message.guild and self._is_called(message, message.guild):
            await self._ask(message, self._called_about(message))
        else:
            await self._overhear(message)

    async def direct(self, message: discord.Message) -> None:
        content = read_post(message)
        typed = _TYPED_COMMAND.fullmatch(message.content)
        if typed is None:
            await self._ask(message, content)
        elif typed["name"].lower() == "check":
            rest = content.model_copy(update={"text": content.text[len("/check") :].strip()})
            await self._ask(message, rest if rest.is_readable else None)
        else:
            origin = origin_of_message(message)
            await self._tell(
                origin, await self._conversation.command(typed["name"].lower(), typed["argument"] or "", origin)
            )

    async def updated(self, message: discord.Message) -> None:
        """A link's preview and a pin are updates too. They leave the time of the last edit as it was."""
        if not is_from_member(message) or message.edited_at is None:
            return
        edit = (message.id, message.edited_at.timestamp())
        if edit not in self._edits and discord.utils.utcnow() - message.edited_at < EDIT_IS_NEW:
            self._edits[edit] = True
            await self._overhear(message)

    def _is_called(self, message: discord.Message, guild: discord.Guild) -> bool:
        """By name: a mere reply to the bot is among `message.mentions` too. Its role has the same name."""
        names = {each.id for each in (self._messenger.client.user, guild.self_role) if each}
        return not names.isdisjoint([*message.raw_mentions, *message.raw_role_mentions])

    def _called_about(self, message: discord.Message) -> Content | None:
        content = read_post(message)
        quoted = message.reference.resolved if message.reference else None
        if isinstance(quoted, discord.Message) and quoted.author != self._messenger.client.user:
            # Without the intent the quoted post comes blank, and "is this true?" alone is nothing to check.
            post = read_post(quoted)
            content = post if _is_only_a_request(content) else post.joined(content)
        return content if content.is_readable or content.has_other_media else None

    async def _ask(self, message: discord.Message, content: Content | None) -> None:
        origin = origin_of_message(message)
        if content is None:
            with speaking(await self._conversation.tongues.of(origin)):
                await self._tell(origin, how_to_ask())
        else:
            await self._conversation.ask(Question(key=str(message.id), origin=origin, content=content))

    async def _tell(self, origin: Origin, reply: Reply) -> None:
        await self._conversation.outbox.send(origin.address, reply, str(origin.address.message_id), PATIENCE_S)

    async def _overhear(self, message: discord.Message) -> None:
        # An unknown channel may be a thread of one that admins have left out.
        if message.guild is None or isinstance(message.channel, discord.PartialMessageable):
            return
        if self.is_overhearing and self._messenger.sees_content:
            sent_at, is_edit = message.edited_at or message.created_at, message.edited_at is not None
            # A call is not answered twice, but a note on what the message said before must still go.
            content = Content() if self._is_called(message, message.guild) else read_post(message)
            await self._conversation.overhear(Overheard(origin_of_message(message), content, sent_at, is_edit))


def _is_only_a_request(content: Content) -> bool:
    return len(content.text) <= REQUEST_CHARS and not (content.links or content.pictures or links_in(content.text))
