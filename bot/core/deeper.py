"""FACSYS's evidence stage: a fresh pass over the best sentences of a few credible articles."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from bot.core.checker import CheckResult
from bot.core.examiners import Examiners
from bot.core.excerpts import Excerpt, excerpt_of
from bot.core.model_thread import ModelThread
from bot.core.notes import Note
from bot.core.post import Post
from bot.core.source_rules import SourceRules
from inference.embedding import Embedder
from inference.labels import Stance, Verdict
from retrieval.articles.pages import Article, Pages, UnreadableError
from retrieval.languages import ENGLISH, language_of
from retrieval.matching.headlines import checks_another_claim
from retrieval.matching.moment import is_current
from retrieval.records import Evidence

MAX_RESULTS = 35
MAX_ARTICLES = 3
CONFIRMING_PAGES = 2  # One page's best sentence is often about something a little different: a deficit for a debt.
WINDOW_DAYS = 92  # Either side of a dated post.
DEADLINE_S = 10.0
FETCHING_SHARE = 0.7  # Of the deadline, so that one slow site leaves time to read the others.

_NO_VERDICT = frozenset({Note.OTHER_LANGUAGE, Note.TOO_LONG})
_AGAINST = {Verdict.TRUE: Stance.DISPUTES, Verdict.FALSE: Stance.SUPPORTS}


@dataclass(frozen=True)
class DeepReader:
    pages: Pages | None  # None when offline.
    embedder: Embedder
    examiners: Examiners
    model_thread: ModelThread
    deadline_s: float = DEADLINE_S

    async def second_look(
        self, first: CheckResult, found: Sequence[Evidence], post: Post, rules: SourceRules, today: date
    ) -> CheckResult:
        """`first` itself, unless the articles settle the claim."""
        claim, sides = first.about, {item.stance for item in first.examined}
        # Only in English can a quoted rumour be told from a report.
        if self.pages is None or _NO_VERDICT.intersection(first.notes) or language_of(claim) != ENGLISH:
            return first
        in_time = [item for item in found[:MAX_RESULTS] if not item.published or _is_near(item.published, post)]
        with suppress(TimeoutError):
            async with asyncio.timeout(self.deadline_s):
                read = await self._read(self.pages, rules.worth_reading(in_time)[:MAX_ARTICLES])
                excerpts = await self.model_thread.run(self._excerpts, read, claim, post, rules, today)
                second = await self.judge(claim, excerpts, rules)
                if second and _AGAINST.get(second.verdict) not in sides:
                    return second
        return first

    async def judge(self, claim: str, excerpts: Sequence[Excerpt], rules: SourceRules) -> CheckResult | None:
        """A verdict, if there is one that sentences in the articles' own voice bear out."""
        if not excerpts:
            return None
        result = await self.examiners.examine(claim, [excerpt.item for excerpt in excerpts], rules)
        if result.verdict is Verdict.UNVERIFIED:
            return None
        quotes: dict[Stance, dict[Evidence, str]] = {}
        stances = {examined.url: examined.stance for examined in result.examined}
        for excerpt in excerpts:
            if (side := stances.get(excerpt.item.url, Stance.NEUTRAL)) is not Stance.NEUTRAL:
                quotes.setdefault(side, {})
                if sentence := await self._sentence_taking(side, excerpt, claim):
                    quotes[side][excerpt.item] = sentence
        is_true = result.verdict is Verdict.TRUE
        deciding = quotes[Stance.SUPPORTS if is_true else Stance.DISPUTES]
        pages = list(deciding)
        is_enough = len(pages) >= CONFIRMING_PAGES and rules.can_confirm(pages) if is_true else rules.can_refute(pages)
        return result.but(quote=deciding[pages[0]]) if is_enough and all(quotes.values()) else None

    async def _sentence_taking(self, side: Stance, excerpt: Excerpt, claim: str) -> str:
        for sentence in await self.model_thread.run(excerpt.able_to_take, side, claim):
            alone = await self.examiners.examine(claim, [Evidence(sentence)])
            if any(examined.stance is side for examined in alone.examined):
                return sentence
        return ""

    async def _read(self, pages: Pages, items: Sequence[Evidence]) -> dict[Evidence, Article]:
        """Each page, under an item with the address, headline and date that the page itself has."""

        async def read(item: Evidence) -> tuple[Evidence, Article] | None:
            try:
                article = await asyncio.wait_for(pages.read(item.url), FETCHING_SHARE * self.deadline_s)
            except UnreadableError, TimeoutError:
                return None
            # Search engines date an old story by its last update.
            published = min(filter(None, (item.published, article.published)), default=None)
            title = article.headline or item.title
            return replace(item, title=title, url=article.url, published=published), article

        return dict(filter(None, await asyncio.gather(*map(read, items))))

    def _excerpts(
        self, read: dict[Evidence, Article], claim: str, post: Post, rules: SourceRules, today: date
    ) -> list[Excerpt]:
        excerpts = (
            excerpt_of(item, read[item], claim, self.embedder)
            # Once more, as a redirect may have led to another site.
            for item in rules.worth_reading(list(read))
            if _is_near(item.published, post) and is_current(item.published, claim, today)
            if language_of(read[item].text) == ENGLISH and not checks_another_claim(claim, item)
        )
        return list(filter(None, excerpts))


def _is_near(published: date | None, post: Post) -> bool:
    return post.published is None or (published is not None and abs((published - post.published).days) <= WINDOW_DAYS)
