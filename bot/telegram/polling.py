"""Fetches updates, and acknowledges each only once it is saved. The library's Updater does so on receipt."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NoReturn

from telegram import Bot
from telegram.error import TelegramError

from bot.telegram.api import call_until_answered
from bot.telegram.intake import KINDS, Intake, is_settled

LONG_POLL_S = 25
BATCH_S = 0.3  # Then the next poll brings the unsettled updates again, with any new ones behind them.
LAST_POLL_S = 2


class Poller:
    def __init__(self, bot: Bot, intake: Intake) -> None:
        self._bot, self._intake = bot, intake
        self._batch: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> NoReturn:
        await call_until_answered(self._bot.delete_webhook)
        while True:
            poll = partial(self._bot.get_updates, self._offset(), timeout=LONG_POLL_S, allowed_updates=KINDS)
            self._batch = {update.update_id: self._intake.take(update) for update in await call_until_answered(poll)}
            if self._batch:
                await asyncio.wait(self._batch.values(), timeout=BATCH_S)

    async def acknowledge(self) -> None:
        """Or the next process would repeat the last commands and presses."""
        if self._batch:
            with suppress(TelegramError, TimeoutError):
                await asyncio.wait_for(self._bot.get_updates(self._offset(), limit=1, timeout=0), LAST_POLL_S)

    def _offset(self) -> int | None:
        """None after an empty batch: in a quiet week Telegram may start its numbering afresh."""
        unsettled = [update_id for update_id, task in self._batch.items() if not is_settled(task)]
        return min(unsettled, default=max(self._batch) + 1) if self._batch else None
