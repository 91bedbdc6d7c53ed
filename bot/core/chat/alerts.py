"""Tells maintainers of a problem, once, when it has lasted."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from bot.core.chat.messenger import UndeliverableError
from bot.core.chat.outbox import Outbox
from bot.core.reply import Reply
from bot.store.follow_ups import FollowUpStore
from bot.store.health import HealthStore

LASTED = timedelta(minutes=5)
PATIENCE_S = 10


@dataclass(frozen=True)
class Alerts:
    outbox: Outbox
    health: HealthStore
    told: FollowUpStore
    maintainers: Collection[int]

    async def tell_maintainers(self) -> None:
        if not self.maintainers:
            return
        for row in await self.health.parts():
            if row.problem and row.checked_at - row.since >= LASTED:
                # By day, so that a provider that comes and goes is not news each time.
                news = f"{row.part}:{row.since.date()}"
                for member_id in self.maintainers:
                    await self._tell(member_id, news, f"⚠️ factstop, {row.part}: {row.problem}")

    async def _tell(self, member_id: int, news: str, words: str) -> None:
        if not await self.told.was_told(member_id, news):
            with suppress(UndeliverableError):
                chat = await self.outbox.messenger.private_chat(member_id)
                await self.outbox.send(chat, Reply.plain(words), patience_s=PATIENCE_S)
                await self.told.mark_told(member_id, news)
