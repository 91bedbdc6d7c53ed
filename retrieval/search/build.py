"""Which providers a set of settings turns on."""

from retrieval.search.brave import Brave
from retrieval.search.ddgs import Ddgs
from retrieval.search.google_fact_check import GoogleFactCheck
from retrieval.search.provider import Provider
from retrieval.search.searxng import SearXNG
from retrieval.search.wikipedia import Wikipedia


def build_providers(
    *,
    searxng_url: str | None = None,
    brave_key: str | None = None,
    google_key: str | None = None,
    contact: str | None = None,
    use_wikipedia: bool = True,
    use_ddgs: bool = True,
    wikipedia_url: str | None = None,
    ddgs_url: str | None = None,
    brave_url: str | None = None,
    google_url: str | None = None,
) -> list[Provider]:
    """In the order in which results are merged: the open web first, as it knows the news. Sends no request."""
    providers: list[Provider] = []
    if searxng_url:
        providers.append(SearXNG(searxng_url))
    if brave_key:
        providers.append(Brave(brave_key, base_url=brave_url))
    if use_ddgs:
        providers.append(Ddgs(base_url=ddgs_url))
    if use_wikipedia:
        providers.append(Wikipedia(contact=contact, base_url=wikipedia_url))
    if google_key:
        providers.append(GoogleFactCheck(google_key, base_url=google_url))
    return providers
