"""What an adapter tells the core."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import Field

from bot.core.checker import Record, Search, new_id
from bot.core.reply import Reply


class Address(Record):
    """A message, or with no `message_id` a place. Only its adapter reads `channel_id` and `route`."""

    chat_id: int  # A Telegram chat; a Discord server, or outside one the channel.
    channel_id: int = 0  # A Telegram topic; a Discord channel or thread.
    message_id: int = 0
    route: str = Field(default="", repr=False)  # Any other way to answer, such as an interaction's token.
    only_as_reply: bool = False  # If the message is gone, nothing is sent: it would seem to be about the one above.

    @property
    def place(self) -> Address:
        return Address(chat_id=self.chat_id, channel_id=self.channel_id)


class Origin(Record):
    """Who did something, and where."""

    address: Address  # Where the answer goes.
    member_id: int  # For a message sent in a chat's name, that chat's id.
    language: str = ""  # As the member's app gives it, if it does.
    is_private: bool = False  # Nobody else sees what the member sent.
    in_group: bool = False  # `address.chat_id` is a group that the bot is a member of.
    section_id: int = 0  # What admins can switch auto-check for: a topic, or a channel with its threads.
    speaks_for_group: bool = False  # An anonymous admin.


class Content(Record):
    text: str = ""
    links: list[str] = Field(default_factory=list)  # Those hidden behind text.
    source: str = ""  # The address of a forward's original.
    pictures: list[str] = Field(default_factory=list)  # What `Messenger.download` takes.
    is_forward: bool = False
    has_other_media: bool = False  # Voice, video, a sticker or a file.

    @property
    def is_readable(self) -> bool:
        return bool(self.text.strip() or self.links or self.pictures)

    def joined(self, other: Content) -> Content:
        """Adding the same part twice changes nothing."""
        return Content(
            text=self.text if other.text in self.text else f"{self.text}\n\n{other.text}".strip(),
            links=list(dict.fromkeys([*self.links, *other.links])),
            source=self.source or other.source,
            pictures=list(dict.fromkeys([*self.pictures, *other.pictures])),
            is_forward=self.is_forward or other.is_forward,
            has_other_media=self.has_other_media or other.has_other_media,
        )


class Question(Record):
    key: str  # The same each time that the platform delivers it, and for every part of an album.
    origin: Origin
    content: Content
    is_album: bool = False
    is_press: bool = False  # Every press of one button has the same key, which is free again if the check failed.
    search: Search = Search.UNLESS_PERSONAL
    check_id: str = Field(default_factory=new_id)


@dataclass(frozen=True)
class Overheard:
    """A group message that did not ask for the bot, and is not from a bot."""

    origin: Origin
    content: Content
    sent_at: datetime  # Of the edit, if it is one.
    is_edit: bool = False


@dataclass(frozen=True)
class Pressed:
    """What a button press leads to."""

    notice: str = ""  # For the presser alone. At most 200 characters.
    menu: Reply | None = None  # A question with choices, for the presser alone where the platform can.
    closes_menu: bool = False  # The button was one of those choices. A menu's actions all have the same verb.
    replacement: Reply | None = None  # For the message that the button is on.
