"""The interface that every search provider keeps."""

import asyncio
from dataclasses import dataclass
from typing import Protocol

import aiohttp

from retrieval.records import Evidence, FactCheck

RESULTS_PER_PROVIDER = 10


@dataclass(frozen=True, slots=True)
class Found:
    items: tuple[Evidence, ...] = ()
    fact_checks: tuple[FactCheck, ...] = ()


class ProviderError(Exception):
    """The provider gave no answer. The message is logged, so it holds our own words only: no key, query or reply."""

    def __init__(
        self, problem: str, advice: str = "", *, retry_after_s: float | None = None, query_at_fault: bool = False
    ) -> None:
        super().__init__(problem)
        self.advice = advice
        self.retry_after_s = retry_after_s
        self.query_at_fault = query_at_fault  # One odd post must not rest a provider for everybody.


class Provider(Protocol):
    name: str
    storable: bool  # False where the provider's terms forbid keeping its results.

    async def search(self, session: aiohttp.ClientSession, query: str) -> Found:
        """Fits the query to the provider's limits. Empty means nothing found; a failure raises `ProviderError`."""
        ...


async def ask(provider: Provider, session: aiohttp.ClientSession, query: str, deadline_s: float) -> Found:
    """Searches within the deadline, and turns every failure into a `ProviderError`."""
    try:
        async with asyncio.timeout(deadline_s):
            return await provider.search(session, query)
    except ProviderError:
        raise
    # Other libraries' messages and tracebacks quote the URL, and with it the key and the query.
    except TimeoutError:
        raise ProviderError(
            f"no answer within {deadline_s:g} s", "Check the network and the provider's address."
        ) from None
    except aiohttp.ClientError as error:
        raise ProviderError(
            f"the connection failed ({type(error).__name__})", "Check the network and the provider's address."
        ) from None
    except Exception as error:
        raise ProviderError(
            f"unexpected {type(error).__name__}", "Check the provider's settings; if they are right, report a bug."
        ) from None
