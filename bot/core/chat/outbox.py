"""Gets replies out through an outage, and remembers where they are."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pydantic import TypeAdapter

from bot.core.chat.events import Address
from bot.core.chat.messenger import Messenger, UndeliverableError, rewrite
from bot.core.checker import new_id
from bot.core.errors import logged
from bot.core.language import say, speaking, spoken
from bot.core.reply import Reply
from bot.core.waiting import patiently
from bot.store.follow_ups import FollowUpStore
from bot.store.tables.chats import SentRow

PATIENCE_S = 600
STORE_PATIENCE_S = 20

PAGES = TypeAdapter(list[Address])


@dataclass(frozen=True)
class Outbox:
    messenger: Messenger
    store: FollowUpStore

    async def send(self, to: Address, reply: Reply, once: str = "", patience_s: float = PATIENCE_S) -> list[Address]:
        once, sent = once or new_id(), []
        for number, page in enumerate(self.messenger.pages(reply)):
            # Only the first page quotes the post.
            place = to.model_copy(update={"message_id": 0}) if number else to
            sent.append(await patiently(partial(self.messenger.send, place, page, f"{number}{once}"), patience_s))
        return sent

    async def remember(
        self, check_id: str, pages: Sequence[Address], *, is_public: bool, answers: int = 0, edited_to: str = ""
    ) -> None:
        """So that a correction can edit it."""
        if not check_id:
            return
        row = SentRow(
            check_id=check_id,
            chat_id=pages[0].chat_id,
            answers=answers,
            is_public=is_public,
            edited_to=edited_to,
            language=spoken(),
            pages=PAGES.dump_json(list(pages)).decode(),
        )
        with logged("Storing a reply"):
            await patiently(partial(self.store.keep_reply, row), STORE_PATIENCE_S)

    async def rewrite(self, sent: SentRow, reply: Reply) -> None:
        pages = await rewrite(self.messenger, PAGES.validate_json(sent.pages), reply, new_id())
        sent.pages = PAGES.dump_json(pages).decode()
        await self.store.keep_reply(sent)

    async def remove(self, sent: SentRow) -> None:
        """It is forgotten last, so that another try finds it after an outage."""
        for page in PAGES.validate_json(sent.pages):
            with speaking(sent.language), suppress(UndeliverableError):
                await (self.messenger.unreact(page) if is_reaction(sent) else self._take_away(page))
        await self.store.drop_reply(sent)

    async def _take_away(self, page: Address) -> None:
        try:
            await self.messenger.remove(page)
        except UndeliverableError:
            # Telegram lets a bot delete its message for two days, and edit it for good.
            await self.messenger.edit(page, Reply.plain(say("This note was withdrawn.")))


def is_reaction(sent: SentRow) -> bool:
    """Its one page is then the post itself."""
    return PAGES.validate_json(sent.pages)[0].message_id == sent.answers != 0
