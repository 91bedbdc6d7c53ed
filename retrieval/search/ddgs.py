"""Open-web search without a key, by the ddgs library's scrapers. Best effort: engines block them at will.

The engines are driven directly because `DDGS.text` reports a block as "No results found", logs the query, and turns
to other engines when a named one is disabled.
"""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import aiohttp
import primp
from ddgs.engines import ENGINES
from yarl import URL

from retrieval.search.http import MAX_REPLY_BYTES, seconds_to_wait
from retrieval.search.locales import ddgs_option
from retrieval.search.provider import Found, ProviderError
from retrieval.search.query import for_search_engine
from retrieval.search.rest import Rest
from retrieval.search.results import found_by

ENGINE_NAMES = ("duckduckgo", "yahoo", "startpage")
ENGINE_TIMEOUT_S = 3
THREADS = 4

_ADVICE = "Search engines often block scrapers. Upgrade ddgs, or set up SearXNG or a Brave key."

# ddgs's HTTP client logs each URL, and with it the query.
logging.getLogger("primp").setLevel(logging.CRITICAL)


class Ddgs:
    name = "ddgs"
    storable = True

    def __init__(self, *, base_url: str | None = None) -> None:
        """With `base_url`, a request for https://HOST/PATH goes to `base_url`/HOST/PATH, and no other leaves."""
        self._base_url = base_url
        self._rests = {name: Rest(time.monotonic) for name in ENGINE_NAMES if name in ENGINES["text"]}
        # Its own threads, so that a stalled engine cannot hold up the loop's DNS look-ups and database calls.
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="ddgs")

    async def search(self, session: aiohttp.ClientSession, query: str) -> Found:
        """Asks one engine at a time, as every request brings a block nearer."""
        loop = asyncio.get_running_loop()
        answered = False
        for name, rest in self._rests.items():
            if rest.seconds_left:
                continue
            try:
                found = await loop.run_in_executor(self._threads, self._scrape, name, for_search_engine(query))
            except ProviderError as error:
                rest.after_failure(error.retry_after_s)
                continue
            rest.after_success()
            if found.items:
                return found
            answered = True
        if answered:
            return Found()
        soonest_s = min((rest.seconds_left for rest in self._rests.values()), default=None)
        raise ProviderError("every engine refused or failed", _ADVICE, retry_after_s=soonest_s)

    def _scrape(self, name: str, query: str) -> Found:
        engine: Any = ENGINES["text"][name](timeout=ENGINE_TIMEOUT_S)
        engine.http_client = client = _GuardedClient(engine.http_client.client, self._base_url)
        try:
            results = engine.search(query, **ddgs_option(query)) or []
        except ProviderError:
            raise
        except Exception as error:  # A scraper can break in any way when a page changes.
            raise ProviderError(type(error).__name__) from None
        if not results and "captcha" in client.text.lower() and "captcha" not in query.lower():
            raise ProviderError("asked to solve a captcha")
        return found_by(self, ((result.title, result.body, result.href, None) for result in results))


@dataclass(repr=False)
class _GuardedClient:
    """Stands in for an engine's HTTP client and its last response, to raise on a refusal and cap a page's size."""

    browser: primp.Client
    base_url: str | None
    text: str = ""
    status_code: int = HTTPStatus.OK

    def request(self, method: Any, url: str, **options: Any) -> _GuardedClient:
        if self.base_url:
            url = f"{self.base_url.rstrip('/')}/{URL(url).host}{URL(url).path}"
        with self.browser.request(method, url, stream=True, follow_redirects=not self.base_url, **options) as response:
            if response.status_code != HTTPStatus.OK:  # DuckDuckGo throttles with 202.
                retry_after_s = seconds_to_wait(response.headers.get("retry-after", ""))
                raise ProviderError(f"HTTP {response.status_code}", retry_after_s=retry_after_s)
            page = bytearray()
            for chunk in response.iter_bytes():
                page += chunk
                if len(page) > MAX_REPLY_BYTES:
                    raise ProviderError("the page is too large")
        if not page:
            raise ProviderError("the page is blank")
        self.text = page.decode(errors="replace")
        return self
