"""Waiting for whichever of several things happens first."""

import asyncio


async def first_of(*endings: asyncio.Event | asyncio.Task[None], timeout_s: float | None = None) -> None:
    """Returns once an event is set, a task is done or the time is up. The tasks are left running."""
    tasks = [ending for ending in endings if isinstance(ending, asyncio.Task)]
    waits = [asyncio.create_task(ending.wait()) for ending in endings if isinstance(ending, asyncio.Event)]
    try:
        await asyncio.wait([*tasks, *waits], timeout=timeout_s, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()
