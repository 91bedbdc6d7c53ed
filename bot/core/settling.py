"""Search, SEE and a deeper reading, for the claims that nothing known answers."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.checker import CheckResult, Link, Search
from bot.core.deeper import DeepReader
from bot.core.examiners import Examiners
from bot.core.finding import Findings, is_open, with_related
from bot.core.gathering import Gatherer
from bot.core.model_thread import ModelThread
from bot.core.notes import OUTAGES, Note
from bot.core.post import Post
from bot.core.recalling import Recaller
from bot.core.source_rules import SourceRules
from inference.labels import Verdict
from retrieval.matching.moment import is_unplaced_danger_warning
from retrieval.records import Evidence
from retrieval.sources.ratings import SourceRatings


@dataclass(frozen=True)
class Settler:
    gatherer: Gatherer
    recaller: Recaller
    examiners: Examiners
    deeper: DeepReader
    sources: SourceRatings
    model_thread: ModelThread

    async def settle(self, recalled: Findings, post: Post, search: Search, today: date) -> Findings:
        if not any(map(is_open, recalled.findings)):
            return recalled
        kept_here = await asyncio.to_thread(_why_kept_here, post, search)
        findings = await asyncio.gather(*(self._settle(each, post, kept_here, today) for each in recalled.findings))
        return replace(recalled, findings=findings)

    async def _settle(self, recalled: CheckResult, post: Post, kept_here: Note | None, today: date) -> CheckResult:
        claim = recalled.about
        if not is_open(recalled) or await self.model_thread.run(post.rejects, claim):
            return recalled
        if is_unplaced_danger_warning(claim):
            return recalled.noting(Note.LOCAL_DANGER)
        gathered = await self.gatherer.gather(claim, post, today, kept_here)
        if gathered.fact_checks:
            recalled = await self.recaller.claim(claim, post, today, gathered.fact_checks)
            if not is_open(recalled):
                return recalled
        rules = SourceRules(self.sources, post.links)
        queue = await self.model_thread.run(self._queue, recalled, gathered.items, rules)
        examined = await self.examiners.examine(claim, queue[: self.examiners.max_items], rules)
        if examined.verdict is Verdict.UNVERIFIED:
            examined = await self.deeper.second_look(examined, queue, post, rules, today)
        if recalled.fact_checks and examined.verdict is Verdict.UNVERIFIED:
            return recalled.noting(*(note for note in gathered.notes if note in OUTAGES | {Note.KEPT_PRIVATE}))
        reading = [Link(title=item.title, url=item.url) for item in recalled.examined] + recalled.related
        earlier = [] if recalled.fact_checks else recalled.notes
        return with_related(examined, reading).noting(*earlier, *gathered.notes)

    def _queue(self, recalled: CheckResult, items: Sequence[Evidence], rules: SourceRules) -> list[Evidence]:
        # The page of a match that passed no verdict must not pass one as a search result either.
        withheld = [link.url for link in [*recalled.related, *recalled.fact_checks]]
        elsewhere = self.recaller.matcher.concerns_another_claim(recalled.about, items, withheld)
        return rules.credible_first([item for item, is_other in zip(items, elsewhere, strict=True) if not is_other])


def _why_kept_here(post: Post, search: Search) -> Note | None:
    if post.is_article or search is Search.ALLOWED:
        return None
    if search is Search.NEVER:
        return Note.NOT_SEARCHED
    return Note.KEPT_PRIVATE if post.is_personal else None
