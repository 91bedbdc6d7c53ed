"""The `Checker` that every interface calls. It answers a repeated post from memory, and stores each check."""

import asyncio
import hashlib
import pickle
import time
from functools import partial

from cachetools import TTLCache

from bot.core.checker import Checker, CheckRequest, CheckResult, Occasion
from bot.core.errors import logged
from bot.core.notes import PASSING
from bot.core.waiting import patiently
from bot.store.checks import CheckStore

FRESH_FOR_S = 900  # Short, as the evidence on breaking news changes within the hour.
REMEMBERED = 2000
SAVE_PATIENCE_S = 2


class Desk:
    """Only the very same post shares an answer, so no chat is shown another's words. Use from one event loop."""

    def __init__(self, checker: Checker, store: CheckStore) -> None:
        self._checker = checker
        self._store = store
        self._fresh: TTLCache[bytes, CheckResult] = TTLCache(REMEMBERED, FRESH_FOR_S)
        self._in_flight: dict[bytes, asyncio.Task[CheckResult]] = {}

    async def check(self, request: CheckRequest) -> CheckResult:
        started = time.perf_counter()
        result = await (self._shared(request) if request.evidence is None else self._checker.check(request))
        if request.occasion is Occasion.WATCH or (request.occasion is Occasion.AUTO and not result.claims):
            return result
        with logged("Storing a check"):
            await patiently(partial(self._store.save, request, result, time.perf_counter() - started), SAVE_PATIENCE_S)
            return result.but(id=request.id)
        return result

    async def aclose(self) -> None:
        """Ends the checks that nobody waits for any more."""
        for task in self._in_flight.values():
            task.cancel()
        await asyncio.gather(*self._in_flight.values(), return_exceptions=True)

    async def _shared(self, request: CheckRequest) -> CheckResult:
        # A new correction, fact-check or model changes the revision, and so outdates every answer.
        key = _key(request, await self._store.revision())
        if (fresh := self._fresh.get(key)) is not None:
            return fresh
        if key not in self._in_flight:
            self._in_flight[key] = asyncio.create_task(self._checker.check(request))
            self._in_flight[key].add_done_callback(partial(self._remember, key))
        # One caller that gives up must not cancel the check for the others. `shield` would then log its failure.
        await asyncio.wait([checking := self._in_flight[key]])
        return checking.result()

    def _remember(self, key: bytes, task: asyncio.Task[CheckResult]) -> None:
        del self._in_flight[key]
        if task.cancelled() or task.exception():
            return
        result = task.result()
        if result.claims and PASSING.isdisjoint(result.notes) and all(item.storable for item in result.examined):
            self._fresh[key] = result


def _key(request: CheckRequest, revision: int) -> bytes:
    post = (request.headline, request.text, request.links, request.source, request.pictures)
    return hashlib.sha256(pickle.dumps((revision, request.search, request.occasion, request.language, post))).digest()
