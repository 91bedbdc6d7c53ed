"""Everything that a request holds, as posts to check: its own words, its pictures' text and its links' articles."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.checker import CheckRequest, CheckResult
from bot.core.model_thread import ModelThread
from bot.core.notes import Note
from bot.core.post import Post, given_evidence, read_request
from inference.labels import Verdict
from retrieval.articles.pages import Pages
from retrieval.languages import language_of
from retrieval.posts.cleaning import links_in
from retrieval.records import Evidence
from retrieval.sources.ratings import SourceRatings


@dataclass(frozen=True)
class Reading:
    posts: Sequence[Post]  # With given evidence, exactly one.
    evidence: Sequence[Evidence] | None = None
    has_unread_link: bool = False
    satire_sites: Sequence[str] = ()

    def added_to(self, result: CheckResult) -> CheckResult:
        """What the member should know beside the verdict."""
        if self.has_unread_link:
            verdict = Verdict.UNVERIFIED if result.verdict is Verdict.NO_CLAIM else result.verdict
            result = result.but(verdict=verdict).noting(Note.LINK_NOT_OPENED)
        return result.but(satire_sites=list(self.satire_sites), language=language_of(self.posts[0].text))


@dataclass(frozen=True)
class Reader:
    pages: Pages | None  # None when offline.
    sources: SourceRatings
    model_thread: ModelThread

    async def read(self, request: CheckRequest) -> Reading:
        post = await asyncio.to_thread(read_request, request)
        satire = await asyncio.to_thread(self.sources.satire_sites, post.links)
        return Reading([post], given_evidence(request), bool(links_in(request.post)), satire)
