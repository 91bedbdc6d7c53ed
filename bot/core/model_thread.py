"""The one thread that runs models, as a model already uses every core. Members' questions go first."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial

# A question's next step follows its last within this, unless it is waiting for the network.
QUIET_S = 0.03


gives_way = ContextVar("gives_way", default=False)  # True in a check that nobody is waiting for.


class ModelThread:
    """Use from one event loop."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "models")
        self._giving_way = asyncio.Lock()
        self._urgent_steps = 0
        self._last_urgent = -math.inf

    async def run[**Arguments, Returned](
        self, work: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Returned:
        step = partial(work, *args, **kwargs)
        if gives_way.get():
            async with self._giving_way:
                while self._urgent_steps or time.monotonic() - self._last_urgent < QUIET_S:  # noqa: ASYNC110
                    await asyncio.sleep(QUIET_S)
                return await self._submit(step)
        self._urgent_steps += 1
        try:
            return await self._submit(step)
        finally:
            self._urgent_steps -= 1
            self._last_urgent = time.monotonic()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def _submit[Returned](self, step: Callable[[], Returned]) -> Returned:
        return await asyncio.get_running_loop().run_in_executor(self._thread, copy_context().run, step)
