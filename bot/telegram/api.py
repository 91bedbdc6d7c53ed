"""Calls to the Bot API, with failures in the core's terms. The library's errors quote the token: none is chained."""

import asyncio
import logging
import math
import os
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any, cast

from telegram import Bot, Update
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from bot.core.chat.messenger import UndeliverableError
from bot.core.errors import StartError, UnavailableError, logged
from bot.core.waiting import patiently

CONNECTIONS = 32
TIMEOUT_S = 20  # A send that times out may have arrived, and is then doubled.

REJECTED = "Telegram rejected TELEGRAM_TOKEN. Send /token to @BotFather, and copy the whole token that it gives."
_CONFLICT = "Another program is reading this bot's messages: stop it, or give each its own token"

log = logging.getLogger(__name__)


class TokenError(UnavailableError):
    """Passing, as far as a reply goes: it waits for a process that has the new token."""


class MovedError(UndeliverableError):
    def __init__(self, new_chat_id: int) -> None:
        self.new_chat_id = new_chat_id


async def call[Returned](step: Callable[[], Awaitable[Returned]]) -> Returned:
    """Waits out a flood limit, which holds up this call alone. The library's limiter would pause every chat."""
    while True:
        try:
            return await step()
        except RetryAfter as flood:
            await asyncio.sleep(cast(timedelta, flood.retry_after).total_seconds())
        except ChatMigrated as moved:
            raise MovedError(moved.new_chat_id) from None
        except (BadRequest, Forbidden) as refusal:
            raise UndeliverableError(refusal.message.lower()) from None
        except InvalidToken:
            raise TokenError from None
        except TelegramError as error:
            raise UnavailableError(_CONFLICT if isinstance(error, Conflict) else type(error).__name__) from None


async def call_until_answered[Returned](step: Callable[[], Awaitable[Returned]]) -> Returned:
    """For what the bot cannot run without. Only a rejected token ends the wait."""

    async def attempt() -> Returned:
        try:
            return await call(step)
        except TokenError:
            raise StartError(REJECTED) from None
        except (UnavailableError, UndeliverableError) as error:
            log.warning("Waiting for Telegram (%s)", error if isinstance(error, UnavailableError) else "refused")
            raise UnavailableError from None

    return await patiently(attempt, math.inf)


def readable(update: dict[str, Any]) -> dict[str, Any]:
    """Telegram is ahead of the library. One update that it cannot parse must not block all those behind it."""
    with logged("Reading a Telegram update"):
        Update.de_json(update)
        return update
    return {"update_id": update["update_id"]}


class _PollRequest(HTTPXRequest):
    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        answer = HTTPXRequest.parse_json_payload(payload)
        return answer | {"result": list(map(readable, answer.get("result", ())))}


@asynccontextmanager
async def connection(token: str, api_url: str) -> AsyncIterator[Bot]:
    """Not signed in yet: call its `initialize`."""
    if not re.fullmatch(r"[!-~]+", token):
        raise StartError(REJECTED)
    os.environ["PTB_TIMEDELTA"] = "1"  # The library's one switch for the type of `retry_after`.
    bot = Bot(
        token,
        base_url=f"{api_url}/bot",
        base_file_url=f"{api_url}/file/bot",
        request=HTTPXRequest(CONNECTIONS, read_timeout=TIMEOUT_S, pool_timeout=TIMEOUT_S),
        get_updates_request=_PollRequest(),
    )
    try:
        yield bot
    finally:
        await bot.shutdown()
