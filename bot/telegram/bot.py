"""Starts and stops the Telegram bot."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot.core.chat.conversation import OpenConversation
from bot.core.checker import Platform
from bot.core.errors import StartError
from bot.core.waiting import cancel, first_of
from bot.telegram.api import REJECTED, call_until_answered, connection
from bot.telegram.errands import Errands
from bot.telegram.intake import Intake
from bot.telegram.logs import keep_secrets_out_of_logs
from bot.telegram.menu import publish_menu
from bot.telegram.messenger import TelegramMessenger
from bot.telegram.polling import Poller
from bot.telegram.webhook import Webhook

log = logging.getLogger(__name__)

API_URL = "https://api.telegram.org"
ERRANDS_GRACE_S = 4.0  # The core's own grace follows it.
STOP_S = 24.0  # Hosts kill a process 30 s after asking it to stop.

_UNREACHABLE = "Could not reach Telegram ({}). Check this machine's network, proxy and firewall, then try again."


class TelegramBot:
    platform = Platform.TELEGRAM

    def __init__(self, token: str, api_url: str | None = None, webhook_url: str | None = None) -> None:
        """`api_url` is the root of a Bot API server, without `/bot`.

        `webhook_url` is the public address of `router`'s `/telegram`, which must run on `serve`'s event loop.
        """
        keep_secrets_out_of_logs()
        self._connection = partial(connection, token.strip(), (api_url or API_URL).rstrip("/"))
        self._webhook, self._webhook_url = Webhook(token.strip()), webhook_url
        self.router = self._webhook.router

    async def probe(self) -> str:
        """The bot's @name. Takes no messages, so it is safe beside a running bot."""
        async with self._connection() as bot:
            try:
                await bot.initialize()
            except InvalidToken:
                raise StartError(REJECTED) from None
            except TelegramError as error:
                raise StartError(_UNREACHABLE.format(type(error).__name__)) from None
            return bot.name

    async def serve(self, open_conversation: OpenConversation, stop: asyncio.Event) -> None:
        """Answers until `stop` is set. Raises `StartError` if the token is rejected, at the start or later."""
        async with self._connection() as bot:
            await _until(stop, call_until_answered(bot.initialize))
            if not stop.is_set():
                with suppress(TimeoutError):
                    await self._answer(bot, open_conversation, stop)

    async def _answer(self, bot: Bot, open_conversation: OpenConversation, stop: asyncio.Event) -> None:
        messenger = TelegramMessenger(bot, lambda old, new: conversation.moved(old, new))
        async with asyncio.timeout(None) as deadline, open_conversation(messenger) as conversation:
            errands = Errands()
            intake = Intake(bot, conversation, errands)
            poller = Poller(bot, intake)
            publishing = errands.start(partial(publish_menu, bot))
            log.info("Answering on Telegram as %s", bot.name)
            try:
                url = self._webhook_url
                await _until(stop, self._webhook.run(bot, intake, url) if url else poller.run())
            finally:
                deadline.reschedule(asyncio.get_running_loop().time() + STOP_S)
                publishing.cancel()
                await errands.finish(ERRANDS_GRACE_S)
                await poller.acknowledge()


async def _until(stop: asyncio.Event, work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    try:
        await first_of(stop, task)
    finally:
        await cancel(task)
    if not task.cancelled():
        task.result()
