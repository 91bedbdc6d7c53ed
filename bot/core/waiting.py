"""Waiting: for the first of several things, for an outage to pass, or for the next round."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, NoReturn

import tenacity
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from bot.core.errors import UnavailableError, logged

PASSING_FAULTS = (UnavailableError, OperationalError, InterfaceError, PoolTimeoutError)
GRACE_S = 15.0  # For work to finish. Hosts kill a process 30 s after asking it to stop.
CANCEL_AGAIN_S = 0.5

log = logging.getLogger(__name__)


async def first_of(*endings: asyncio.Event | asyncio.Task[Any], timeout_s: float | None = None) -> None:
    """Returns once an event is set, a task is done or the time is up. The tasks are left running."""
    tasks = [ending for ending in endings if isinstance(ending, asyncio.Task)]
    waits = [asyncio.create_task(ending.wait()) for ending in endings if isinstance(ending, asyncio.Event)]
    try:
        await asyncio.wait([*tasks, *waits], timeout=timeout_s, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()


async def patiently[Returned](step: Callable[[], Awaitable[Returned]], seconds: float) -> Returned:
    """Tries again through passing faults for this long, then raises the last."""
    async for attempt in tenacity.AsyncRetrying(
        retry=tenacity.retry_if_exception_type(PASSING_FAULTS),
        wait=tenacity.wait_exponential(multiplier=0.25, max=8),
        stop=tenacity.stop_before_delay(seconds),
        reraise=True,
    ):
        with attempt:
            returned = await step()
    return returned


async def every(seconds: float, step: Callable[[], Awaitable[None]]) -> NoReturn:
    """Now, and then after each pause, until cancelled. One failure does not end it."""
    is_away = False
    while True:
        with logged("A round of background work"):
            try:
                await step()
                is_away = False
            except PASSING_FAULTS as fault:
                if not is_away:  # One line for an outage, however long.
                    log.warning("Background work waits for an outage to pass (%s)", type(fault).__name__)
                is_away = True
        await asyncio.sleep(seconds)


@asynccontextmanager
async def in_background(*rounds: Coroutine[Any, Any, Any]) -> AsyncIterator[None]:
    """They run while the block does."""
    tasks = [asyncio.create_task(each) for each in rounds]
    try:
        yield
    finally:
        await cancel(*tasks)


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    """Returns once they have ended. An HTTP client can swallow a cancellation that comes just as it connects."""
    while running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=CANCEL_AGAIN_S)
