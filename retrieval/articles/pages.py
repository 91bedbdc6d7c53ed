"""An address in, an article out."""

import asyncio
from collections.abc import Collection
from typing import Self

import aiohttp
from aiohttp.abc import AbstractResolver

from retrieval.articles.article import Article, Obstacle, UnreadableError
from retrieval.articles.extractor import EXTRACTION_S, Extractor
from retrieval.articles.fetching import Fetch
from retrieval.articles.guard import Guard

__all__ = ["Article", "Pages", "UnreadableError"]

FETCH_S = 6.0  # For a link and all its redirects.
TURN_S = 20.0  # For the extractor to start, finish the pages before this one, and read it.
MAX_CONNECTIONS = 20
HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; factstop)", "Accept": "text/html,application/xhtml+xml"}


class Pages:
    """Use as an async context manager, from one event loop."""

    def __init__(
        self,
        *,
        also_reach: Collection[tuple[str, int]] = (),
        resolver: AbstractResolver | None = None,
        fetch_s: float = FETCH_S,
        extraction_s: float = EXTRACTION_S,
    ) -> None:
        """`also_reach` holds IP addresses with ports that may be opened though not public, for tests and benchmarks."""
        self._guard = Guard(also_reach)
        self._resolver = resolver
        self._fetch_s = fetch_s
        self._extractor = Extractor(extraction_s)

    async def __aenter__(self) -> Self:
        connector = aiohttp.TCPConnector(
            resolver=self._resolver, socket_factory=self._guard.open_socket, limit=MAX_CONNECTIONS, force_close=True
        )
        self._session = aiohttp.ClientSession(
            connector=connector, cookie_jar=aiohttp.DummyCookieJar(), headers=HEADERS, trust_env=False
        )
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._session.close()
        await self._extractor.close()

    async def read(self, url: str) -> Article:
        """Returns or raises `UnreadableError` within a few seconds."""
        fetch = Fetch(self._session, url)
        try:
            page = await asyncio.wait_for(fetch.page(), self._fetch_s)
            return await asyncio.wait_for(self._extractor.article(page), TURN_S)
        except TimeoutError:
            raise UnreadableError(Obstacle.DEAD, fetch.link) from None
        except UnreadableError as error:
            raise UnreadableError(error.obstacle, fetch.link) from None
