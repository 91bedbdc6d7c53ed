"""The promise that both bots keep: a post gets its reply, or else an apology."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.core import phrases
from bot.core.errors import without_message
from bot.core.reply import Reply

log = logging.getLogger(__name__)

APOLOGY_S = 4.0

MakeReply = Callable[[], Awaitable[Reply]]
Deliver = Callable[[Reply], Awaitable[None]]


async def help_reply() -> Reply:
    return Reply.plain(phrases.HELP)


async def respond(make_reply: MakeReply, deliver: Deliver) -> None:
    """Raises nothing but a cancellation, which it apologises for too."""
    try:
        await deliver(await make_reply())
    except asyncio.CancelledError:
        await _apologise(deliver)
        raise
    except Exception as error:
        log.error("A reply failed: %s", without_message(error))
        await _apologise(deliver)


async def _apologise(deliver: Deliver) -> None:
    with suppress(Exception):
        await asyncio.wait_for(deliver(Reply.plain(phrases.FAILED)), APOLOGY_S)
