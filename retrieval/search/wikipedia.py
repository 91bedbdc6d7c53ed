"""Wikipedia's full-text search. It needs no key, but allows far more requests with the operator's contact."""

from http import HTTPStatus
from urllib.parse import quote

import aiohttp
from pydantic import BaseModel, OnErrorOmit

from retrieval.languages import language_of
from retrieval.search.http import get, seconds_to_wait
from retrieval.search.keywords import keywords
from retrieval.search.provider import Found, ProviderError
from retrieval.search.results import found_by

# Every word must match, so a second try with fewer often finds what the first did not. Seven keywords of the greatest
# length are within the API's 300 characters.
KEYWORDS_PER_TRY = (7, 3)
RESULTS = 5

_REFUSED = (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)


class _Page(BaseModel):
    title: str
    snippet: str | None = None


class _Query(BaseModel):
    search: list[OnErrorOmit[_Page]]


class _Error(BaseModel):
    code: str = ""


class _Reply(BaseModel):
    query: _Query | None = None
    error: _Error = _Error()


class Wikipedia:
    name = "wikipedia"
    storable = True

    def __init__(self, *, contact: str | None = None, base_url: str | None = None) -> None:
        """It asks the edition in the query's language, unless `base_url` stands in for them all."""
        self._base_url = base_url
        self._contact = " ".join((contact or "").split())

    async def search(self, session: aiohttp.ClientSession, query: str) -> Found:
        site = f"https://{language_of(query)}.wikipedia.org"
        url = f"{(self._base_url or site).rstrip('/')}/w/api.php"
        tries = dict.fromkeys(" ".join(keywords(query, limit)) for limit in KEYWORDS_PER_TRY)
        for terms in filter(None, tries):
            if pages := await self._pages(session, url, terms):
                # No date: the API's timestamp is the last edit, which would make an old fact look like news.
                return found_by(self, ((page.title, page.snippet, _link(site, page), None) for page in pages))
        return Found()

    async def _pages(self, session: aiohttp.ClientSession, url: str, terms: str) -> list[_Page]:
        parameters = {"action": "query", "list": "search", "format": "json", "srlimit": str(RESULTS), "srsearch": terms}
        user_agent = f"factstop/1.0 ({self._contact})" if self._contact else "factstop/1.0"
        reply = await get(session, url, parameters, {"User-Agent": user_agent})
        retry_after_s = seconds_to_wait(reply.headers.get("Retry-After", ""))
        if reply.status in _REFUSED and not self._contact:
            advice = "Set the operator's contact, an e-mail address: it raises the limit from 10 to 200 a minute."
            raise ProviderError(f"HTTP {reply.status}", advice, retry_after_s=retry_after_s)
        parsed = reply.parse(_Reply)
        if parsed.query is None:  # Errors come with HTTP 200.
            raise ProviderError(
                "the API reported an error",
                "Try again later, and check Wikipedia's address.",
                retry_after_s=retry_after_s,
                query_at_fault=parsed.error.code == "cirrussearch-query-too-long",
            )
        return parsed.query.search


def _link(site: str, page: _Page) -> str:
    return f"{site}/wiki/{quote(page.title.replace(' ', '_'), safe='/:,', errors='ignore')}"
