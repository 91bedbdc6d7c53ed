"""What the core asks of an adapter."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, suppress
from typing import Protocol

from bot.core.chat.events import Address
from bot.core.reply import Reply


class UndeliverableError(Exception):
    """The platform refuses for good: the bot is blocked or lacks a permission, or the chat or message is gone."""


class Messenger(Protocol):
    """Needs nothing but an address, so it works after a restart. Flood limits are waited out inside it.

    A call that fails raises `UndeliverableError`, or `UnavailableError` if it may work later.
    """

    has_private_sections: bool  # Whether a group can keep one of its channels or topics from its members.

    def pages(self, reply: Reply) -> list[Reply]:
        """As messages that fit."""
        ...

    async def send(self, to: Address, page: Reply, once: str) -> Address:
        """In answer to `to.message_id`, if there is one. A platform that can drops a repeat of the same `once`."""
        ...

    async def edit(self, message: Address, page: Reply) -> None:
        """No change is no error."""
        ...

    async def remove(self, message: Address) -> None:
        """Only ever the bot's own."""
        ...

    async def react(self, message: Address) -> None: ...

    async def unreact(self, message: Address) -> None: ...

    def typing(self, at: Address) -> AbstractAsyncContextManager[None]:
        """Shows that the bot is at work. Never raises."""
        ...

    async def download(self, picture: str) -> bytes:
        """Raises `RefusedError` past `MAX_PICTURE_BYTES`."""
        ...

    async def private_chat(self, member_id: int) -> Address: ...

    async def is_admin(self, chat_id: int, member_id: int) -> bool:
        """Asks the platform each time."""
        ...

    async def why_blind(self, place: Address) -> str:
        """How an admin can let the bot read and answer messages there, in the spoken language. Empty if it can."""
        ...

    def link_to(self, message: Address) -> str:
        """Empty if the platform has none."""
        ...


async def rewrite(messenger: Messenger, sent: Sequence[Address], reply: Reply, once: str) -> list[Address]:
    """Puts a reply in the place of an earlier one, which may have had more pages or fewer."""
    pages = messenger.pages(reply)
    for address, page in zip(sent, pages, strict=False):
        await messenger.edit(address, page)
    for address in sent[len(pages) :]:
        with suppress(UndeliverableError):
            await messenger.remove(address)
    more = [await messenger.send(sent[-1], page, f"{n}{once}") for n, page in enumerate(pages) if n >= len(sent)]
    return [*sent[: len(pages)], *more]
