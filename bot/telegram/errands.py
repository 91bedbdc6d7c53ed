"""The work that updates set going."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.core.errors import logged
from bot.core.waiting import cancel, first_of

HOLD_S = 12  # The core gives up on a database after ten.


class Errands:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, step: Callable[[], Awaitable[object]]) -> asyncio.Task[None]:
        """The task never raises."""

        async def run() -> None:
            with logged("A Telegram update"):
                await step()

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)
        return task

    async def decide[Decided](
        self, step: Callable[[], Awaitable[Decided]], show: Callable[[Decided], Awaitable[object]]
    ) -> None:
        """Returns when `step` has, or after `HOLD_S`. Showing its outcome may meet a flood limit, and goes on alone."""
        is_decided = asyncio.Event()

        async def run() -> None:
            outcome = await step()
            is_decided.set()
            await show(outcome)

        await first_of(is_decided, self.start(run), timeout_s=HOLD_S)

    async def finish(self, seconds: float) -> None:
        """Cancels whatever takes longer."""
        try:
            async with asyncio.timeout(seconds):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        except TimeoutError:
            await cancel(*self._tasks)
