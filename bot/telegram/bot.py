"""Starts and stops the Telegram bot."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import Any

from telegram import Update
from telegram.error import InvalidToken, TelegramError
from telegram.ext import AIORateLimiter, Application
from telegram.request import HTTPXRequest

from bot.core.conversation import Conversation
from bot.core.errors import StartError
from bot.core.waiting import first_of
from bot.telegram.handlers import Handlers
from bot.telegram.logs import keep_secrets_out_of_logs, log_polling_error

log = logging.getLogger(__name__)

API_URL = "https://api.telegram.org"
GRACE_S = 20.0  # Hosts kill a process 30 s after asking it to stop.
FLOOD_RETRIES = 20

_REJECTED = "Telegram rejected TELEGRAM_TOKEN. Send /token to @BotFather, and copy the whole token that it gives."
_UNREACHABLE = "Could not reach Telegram ({}). Check this machine's network, proxy and firewall, then try again."

_Application = Application[Any, Any, Any, Any, Any, Any]


class _PollRequest(HTTPXRequest):
    """When a token is revoked, the library stops polling and tells nobody."""

    def __init__(self) -> None:
        super().__init__()
        self.rejected = asyncio.Event()

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        status, body = await super().do_request(*args, **kwargs)
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
            self.rejected.set()
        return status, body


class TelegramBot:
    def __init__(self, token: str, api_url: str | None = None) -> None:
        """`api_url` is the root of a Bot API server, without `/bot`."""
        keep_secrets_out_of_logs()
        self._token = token.strip()
        self._api_url = (api_url or API_URL).rstrip("/")

    async def probe(self) -> str:
        """The bot's @name. Takes no messages, so it is safe beside a running bot."""
        async with self._logged_in(_PollRequest()) as application:
            return str(application.bot.name)

    async def serve(self, conversation: Conversation, stop: asyncio.Event) -> None:
        """Answers until `stop` is set. Raises `StartError` if it cannot start, or if the token is revoked later."""
        polls = _PollRequest()
        async with self._logged_in(polls) as application:
            updater = application.updater
            assert updater
            await updater.start_polling(
                allowed_updates=[Update.MESSAGE, Update.CALLBACK_QUERY], error_callback=log_polling_error
            )
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as grace, asyncio.TaskGroup() as tasks:
                    application.add_handlers(Handlers(conversation, tasks).routes())
                    await application.start()
                    log.info("Answering on Telegram as %s", application.bot.name)
                    try:
                        await first_of(stop, polls.rejected)
                    finally:
                        deadline = asyncio.get_running_loop().time() + GRACE_S
                        with suppress(InvalidToken):
                            await updater.stop()
                        await application.stop()
                        grace.reschedule(deadline)
        if polls.rejected.is_set():
            raise StartError(_REJECTED)

    @asynccontextmanager
    async def _logged_in(self, polls: HTTPXRequest) -> AsyncIterator[_Application]:
        try:
            application = (
                Application.builder()
                .token(self._token)
                .base_url(f"{self._api_url}/bot")
                .base_file_url(f"{self._api_url}/file/bot")
                .get_updates_request(polls)
                .rate_limiter(AIORateLimiter(max_retries=FLOOD_RETRIES))
                .job_queue(None)
                .build()
            )
            # The bot comes first because only it closes its connections when the login fails.
            async with application.bot, application:
                yield application
        # Never chained: the library's errors quote the token.
        except InvalidToken:
            raise StartError(_REJECTED) from None
        except TelegramError as error:
            raise StartError(_UNREACHABLE.format(type(error).__name__)) from None
