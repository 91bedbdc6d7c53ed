"""Google's Fact Check Tools. Its results are candidates for same-claim matching, never evidence."""

from http import HTTPStatus

import aiohttp
from pydantic import BaseModel, Field, OnErrorOmit

from retrieval.records import FactCheck
from retrieval.search.http import get
from retrieval.search.locales import language_option
from retrieval.search.provider import RESULTS_PER_PROVIDER, Found, ProviderError
from retrieval.search.query import for_search_engine
from retrieval.search.results import MAX_TITLE_CHARS, day_of, is_web_link, plain_text
from retrieval.sources.addresses import site_of

BASE_URL = "https://factchecktools.googleapis.com"
MAX_FACT_CHECKS = 20  # A claim can have several reviews.

_KEY_REFUSED = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


class _Publisher(BaseModel):
    name: str | None = None


class _Review(BaseModel):
    url: str
    publisher: _Publisher | None = None
    title: str | None = None
    rating: str | None = Field(default=None, alias="textualRating")
    published: str | None = Field(default=None, alias="reviewDate")


class _Claim(BaseModel):
    text: str
    claimant: str | None = None
    reviews: list[OnErrorOmit[_Review]] = Field(alias="claimReview")


class _Reply(BaseModel):
    claims: list[OnErrorOmit[_Claim]] = Field(default_factory=list)


class GoogleFactCheck:
    name = "google_fact_check"
    storable = True

    def __init__(self, key: str, *, base_url: str | None = None) -> None:
        self._key = key.strip()
        self._url = f"{(base_url or BASE_URL).rstrip('/')}/v1alpha1/claims:search"

    async def search(self, session: aiohttp.ClientSession, query: str) -> Found:
        parameters = {"key": self._key, "query": for_search_engine(query), "pageSize": str(RESULTS_PER_PROVIDER)}
        reply = await get(session, self._url, parameters | language_option("languageCode", query), {})
        if reply.status == HTTPStatus.BAD_REQUEST and b"key" not in reply.body.lower():
            raise ProviderError("the query was refused", query_at_fault=True)
        if reply.status in _KEY_REFUSED:
            advice = "Check the Google key, and enable the Fact Check Tools API in its Cloud project."
            raise ProviderError(f"HTTP {reply.status}", advice)
        fact_checks = [
            _fact_check(claim, review)
            for claim in reply.parse(_Reply).claims
            for review in claim.reviews
            if plain_text(claim.text) and is_web_link(review.url)
        ]
        return Found(fact_checks=tuple(fact_checks[:MAX_FACT_CHECKS]))


def _fact_check(claim: _Claim, review: _Review) -> FactCheck:
    return FactCheck(
        url=review.url,
        claim=plain_text(claim.text),
        publisher=plain_text((review.publisher or _Publisher()).name, MAX_TITLE_CHARS) or site_of(review.url),
        rating=plain_text(review.rating, MAX_TITLE_CHARS),
        title=plain_text(review.title, MAX_TITLE_CHARS),
        published=day_of(review.published),
        claimant=plain_text(claim.claimant, MAX_TITLE_CHARS),
    )
