"""Asks every provider at once, under one deadline."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Self

import aiohttp
from cachetools import TTLCache

from retrieval.records import Evidence, FactCheck
from retrieval.search.merge import merge
from retrieval.search.provider import Found, Provider, ProviderError, ask
from retrieval.search.query import query_for
from retrieval.search.rest import Rest
from retrieval.sources.addresses import page_of

DEADLINE_S = 7.0
GRACE_S = 1.5  # For the other providers, once the queue is full.
FULL_QUEUE = 8
CACHE_FOR_S = 900.0  # Short, as the evidence on breaking news changes within the hour.
CACHED_ANSWERS = 2000

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class SearchOutcome:
    items: tuple[Evidence, ...] = ()
    fact_checks: tuple[FactCheck, ...] = ()  # Of similar claims: not yet known to be of this one.
    failed: tuple[str, ...] = ()  # Providers that failed or are resting.
    down: bool = False  # Nothing came back, and a provider that might have had something failed.


class WebSearch:
    """Use as an async context manager, from one event loop."""

    def __init__(
        self,
        providers: Sequence[Provider],
        *,
        deadline_s: float = DEADLINE_S,
        grace_s: float = GRACE_S,
        cache_for_s: float = CACHE_FOR_S,
        cached_answers: int = CACHED_ANSWERS,
        clock: Callable[[], float] = time.monotonic,
        on_answer: Callable[[str, str], None] | None = None,
        may_ask: Callable[[str], Awaitable[bool]] | None = None,
    ) -> None:
        """`on_answer` hears a provider's name and its problem, empty if it answered. `may_ask` can forbid a query."""
        self._on_answer = on_answer or (lambda provider, problem: None)
        self._may_ask = may_ask
        self.providers = tuple(providers)
        self._deadline_s, self._grace_s = deadline_s, grace_s
        self._rests = {provider.name: Rest(clock) for provider in providers}
        # Kept by provider, never as a whole outcome: a failure then cannot be cached, and Brave can stay out.
        self._cache: TTLCache[tuple[str, str], Found] = TTLCache(cached_answers, cache_for_s, clock)
        self._in_flight: dict[str, asyncio.Task[SearchOutcome]] = {}
        self._asking: set[asyncio.Task[Found | None]] = set()
        self._session: aiohttp.ClientSession | None = None

    async def __aenter__(self) -> Self:
        # Cookies would let a provider link one member's query to the next.
        self._session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        return self

    async def __aexit__(self, *exception: object) -> None:
        session, self._session = self._session, None
        tasks = [*self._in_flight.values(), *self._asking]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if session:
            await session.close()

    async def search(self, claim: str) -> SearchOutcome:
        """Returns by the deadline. A provider's failure is reported in the outcome, never raised."""
        if self._session is None:
            raise RuntimeError("Use WebSearch inside `async with`.")
        query = query_for(claim)
        if not query:
            return SearchOutcome()
        key = query.casefold()
        if key not in self._in_flight:
            self._in_flight[key] = asyncio.create_task(self._ask_all(self._session, query))
            self._in_flight[key].add_done_callback(lambda _: self._in_flight.pop(key))
        # One caller that gives up must not cancel the search for the others.
        return await asyncio.shield(self._in_flight[key])

    async def _ask_all(self, session: aiohttp.ClientSession, query: str) -> SearchOutcome:
        answers = await self._answers(session, query)
        found = [answer for answer in answers.values() if answer is not None]
        failed = tuple(name for name, answer in answers.items() if answer is None)
        items = merge(*(answer.items for answer in found))
        fact_checks = {(page_of(check.url), check.claim): check for answer in found for check in answer.fact_checks}
        down = bool(failed) and not items and not fact_checks
        return SearchOutcome(tuple(items), tuple(fact_checks.values()), failed, down)

    async def _answers(self, session: aiohttp.ClientSession, query: str) -> dict[str, Found | None]:
        """A provider that is left behind has not failed. It goes on, for the cache and for its health."""
        tasks = {each.name: asyncio.create_task(self._answer(each, session, query)) for each in self.providers}
        pending = set(tasks.values())
        self._asking |= pending
        for task in pending:
            task.add_done_callback(self._asking.discard)

        def arrived() -> dict[str, Found | None]:
            return {name: task.result() for name, task in tasks.items() if task.done()}

        while pending and len(merge(*(found.items for found in arrived().values() if found))) < FULL_QUEUE:
            _, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
        if pending:
            await asyncio.wait(pending, timeout=self._grace_s)
        return arrived()

    async def _answer(self, provider: Provider, session: aiohttp.ClientSession, query: str) -> Found | None:
        key, rest = (provider.name, query.casefold()), self._rests[provider.name]
        if (cached := self._cache.get(key)) is not None:
            return cached
        if rest.seconds_left or (self._may_ask and not await self._may_ask(provider.name)):
            return None
        try:
            found = await ask(provider, session, query, self._deadline_s)
        except ProviderError as error:
            if not error.query_at_fault:
                rest.after_failure(error.retry_after_s)
            logger.warning(
                "%s failed and rests for %.0f s: %s. %s", provider.name, rest.seconds_left, error, error.advice
            )
            self._on_answer(provider.name, str(error))
            return None
        rest.after_success()
        self._on_answer(provider.name, "")
        if provider.storable:
            self._cache[key] = found
        return found
