"""The operator's own SearXNG instance."""

from http import HTTPStatus

import aiohttp
from pydantic import BaseModel, Field, OnErrorOmit

from retrieval.search.http import get, seconds_to_wait
from retrieval.search.locales import language_option
from retrieval.search.provider import Found, ProviderError
from retrieval.search.query import for_search_engine
from retrieval.search.results import found_by

_ADVICE: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "SearXNG refused the query: see its log.",
    HTTPStatus.FORBIDDEN: "Add json to search.formats in SearXNG's settings.yml.",
    HTTPStatus.TOO_MANY_REQUESTS: "SearXNG's limiter allows 4 API calls an hour: turn it off, or let this host pass.",
}


class _Result(BaseModel):
    title: str
    url: str
    content: str | None = None
    published: str | None = Field(default=None, alias="publishedDate")


class _Reply(BaseModel):
    results: list[OnErrorOmit[_Result]]
    unresponsive_engines: list[object] = Field(default_factory=list)


class SearXNG:
    name = "searxng"
    storable = True

    def __init__(self, base_url: str) -> None:
        self._url = f"{base_url.strip().rstrip('/').removesuffix('/search')}/search"

    async def search(self, session: aiohttp.ClientSession, query: str) -> Found:
        parameters = {"format": "json", "q": for_search_engine(query)} | language_option("language", query)
        reply = await get(session, self._url, parameters, {})
        if reply.status in _ADVICE:
            raise ProviderError(
                f"HTTP {reply.status}",
                _ADVICE[reply.status],
                retry_after_s=seconds_to_wait(reply.headers.get("Retry-After", "")),
                query_at_fault=reply.status == HTTPStatus.BAD_REQUEST,
            )
        parsed = reply.parse(_Reply)
        if not parsed.results and parsed.unresponsive_engines:
            raise ProviderError("its engines did not answer", "See SearXNG's /stats page, and enable other engines.")
        return found_by(self, ((hit.title, hit.content, hit.url, hit.published) for hit in parsed.results))
