"""Waiting: for the first of several things, for an outage to pass, or for the next round."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, NoReturn

import tenacity
from sqlalchemy.exc import InterfaceError, OperationalError

from bot.core.errors import UnavailableError, logged

PASSING_FAULTS = (UnavailableError, OperationalError, InterfaceError)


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
    while True:
        with logged("A round of background work"):
            await step()
        await asyncio.sleep(seconds)


@asynccontextmanager
async def in_background(*rounds: Coroutine[Any, Any, Any]) -> AsyncIterator[None]:
    """They run while the block does."""
    tasks = [asyncio.create_task(each) for each in rounds]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
