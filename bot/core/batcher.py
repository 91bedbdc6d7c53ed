"""Concurrent checks share the evidence model's rounds: a finished claim leaves the batch, and a new one joins."""

import asyncio
from collections.abc import Sequence

from bot.core.model_thread import ModelThread
from inference.batching import shrinking
from inference.see.rounds import Progress, advance
from inference.see.stopping import Examination

# Items in a round. A processor gains nothing from more, and a question that arrives waits for the round to end.
ROUND_ITEMS = 8
GPU_ROUND_ITEMS = 1024

Answer = asyncio.Future[Examination]


class Batcher:
    """Use from one event loop, for checks of one urgency: rounds run with that of the check which started them."""

    def __init__(self, model_thread: ModelThread) -> None:
        self._model_thread = model_thread
        self._waiting: dict[Answer, Progress] = {}  # Oldest first.
        self._running: asyncio.Task[None] | None = None

    async def finish(self, progress: Progress) -> Examination:
        if not progress.due:
            return progress.outcome
        answer: Answer = asyncio.get_running_loop().create_future()
        self._waiting[answer] = progress
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run_rounds())
        try:
            return await answer
        finally:
            self._waiting.pop(answer, None)

    async def _run_rounds(self) -> None:
        try:
            while self._waiting:
                await self._run_round(self._next_batch())
        finally:
            for answer in self._waiting:  # Any that are left were cut off by a shutdown.
                answer.cancel()

    def _next_batch(self) -> dict[Answer, Progress]:
        model = next(iter(self._waiting.values())).model
        room = GPU_ROUND_ITEMS if model.runtime.is_gpu else ROUND_ITEMS
        batch = {}
        for answer, progress in self._waiting.items():
            if room <= 0 or progress.model is not model:
                break
            batch[answer] = progress
            room -= progress.due
        return batch

    async def _run_round(self, batch: dict[Answer, Progress]) -> None:
        try:
            results = await self._model_thread.run(_advance_each, list(batch.values()))
        except RuntimeError as closed:
            results = [closed] * len(batch)
        for answer, result in zip(batch, results, strict=True):
            if answer.done():
                self._waiting.pop(answer, None)
            elif isinstance(result, Exception):
                del self._waiting[answer]
                answer.set_exception(result)
            elif result.due:
                self._waiting[answer] = result
            else:
                del self._waiting[answer]
                answer.set_result(result.outcome)


def _advance_each(claims: Sequence[Progress]) -> Sequence[Progress | Exception]:
    """One claim's fault fails no other."""
    try:
        return shrinking(advance, claims)
    except Exception as error:
        if len(claims) == 1:
            return [error]
    return [result for progress in claims for result in _advance_each([progress])]
