"""discord.py's errors, as the core's. Flood limits are waited out below this, by discord.py."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.core.chat.messenger import UndeliverableError
from bot.core.errors import UnavailableError

NETWORK_ERRORS = (aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


class RefusedWordsError(UndeliverableError):
    """The same message may pass without its links."""


_BLOCKED_BY_FILTER = (200000, 240000)  # A server's AutoMod, and Discord's list of harmful links.
_INVALID_WEBHOOK_TOKEN = 50027


@contextmanager
def requesting(client: discord.Client) -> Iterator[None]:
    """The errors hold no more than a status, as Discord's own may quote the message."""
    if client.is_closed():
        raise UnavailableError("The Discord bot has stopped")
    try:
        yield
    except discord.HTTPException as error:
        raise _as_fault(error) from None
    except NETWORK_ERRORS as error:
        raise UnavailableError(type(error).__name__) from None
    except BaseException:
        # A request that is cancelled while it waits out a global limit leaves all others waiting for ever.
        if client.http._global_over:
            client.http._global_over.set()
        raise


def _as_fault(error: discord.HTTPException) -> Exception:
    summary = f"Discord answered {error.status} with code {error.code}"
    # A revoked token stops the bot, and the question must still be open when it has a new one.
    is_revoked = error.status == HTTPStatus.UNAUTHORIZED and error.code != _INVALID_WEBHOOK_TOKEN
    if is_revoked or error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return UnavailableError(summary)
    log.info(summary)
    return RefusedWordsError(summary) if error.code in _BLOCKED_BY_FILTER else UndeliverableError(summary)
