"""Brave's web search API. Its standard terms forbid storing results, or training on them."""

from collections.abc import Mapping
from http import HTTPStatus

import aiohttp
from pydantic import BaseModel, Field, OnErrorOmit

from retrieval.search.http import get, seconds_to_wait
from retrieval.search.locales import brave_option
from retrieval.search.provider import RESULTS_PER_PROVIDER, Found, ProviderError
from retrieval.search.query import for_search_engine
from retrieval.search.results import found_by

BASE_URL = "https://api.search.brave.com"

_KEY_REFUSED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.UNPROCESSABLE_ENTITY)


class _Result(BaseModel):
    title: str
    url: str
    description: str | None = None
    page_age: str | None = None


class _Web(BaseModel):
    results: list[OnErrorOmit[_Result]] = Field(default_factory=list)


class _Reply(BaseModel):
    web: _Web | None = None


class Brave:
    name = "brave"
    storable = False

    def __init__(self, key: str, *, base_url: str | None = None) -> None:
        self._headers = {"X-Subscription-Token": key.strip(), "Accept": "application/json"}
        self._url = f"{(base_url or BASE_URL).rstrip('/')}/res/v1/web/search"

    async def search(self, session: aiohttp.ClientSession, query: str) -> Found:
        parameters = {"q": for_search_engine(query), "count": str(RESULTS_PER_PROVIDER), "text_decorations": "false"}
        reply = await get(session, self._url, parameters | brave_option(query), self._headers)
        if reply.status == HTTPStatus.UNPROCESSABLE_ENTITY and b'"VALIDATION"' in reply.body:
            raise ProviderError("the query was refused", query_at_fault=True)
        if reply.status in _KEY_REFUSED:
            raise ProviderError(f"HTTP {reply.status}", "Check the Brave key, and that its plan includes web search.")
        if reply.status == HTTPStatus.TOO_MANY_REQUESTS:
            advice = "The Brave plan's rate or monthly quota is spent: wait, or raise it."
            raise ProviderError(f"HTTP {reply.status}", advice, retry_after_s=_seconds_to_reset(reply.headers))
        results = (reply.parse(_Reply).web or _Web()).results
        return found_by(self, ((hit.title, hit.description, hit.url, hit.page_age) for hit in results))


def _seconds_to_reset(headers: Mapping[str, str]) -> float | None:
    """The headers list a second's window and a month's. Only a spent one is worth waiting for."""
    resets = headers.get("X-RateLimit-Reset", "").split(",")
    remaining = headers.get("X-RateLimit-Remaining", "").split(",")
    spent = [reset for reset, left in zip(resets, remaining, strict=False) if left.strip() == "0"]
    waits = map(seconds_to_wait, [headers.get("Retry-After", ""), *(spent or resets[:1])])
    return max((wait for wait in waits if wait is not None), default=None)
