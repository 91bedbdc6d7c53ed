"""The check itself, cheapest step first: read, recall, select, search, examine."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from typing import ParamSpec, TypeVar

from bot.core.checker import CheckRequest, CheckResult, Link, Note
from bot.core.errors import without_message
from bot.core.examiner import Examiner
from bot.core.finding import OUTAGES, combine, from_recall, is_open, unread, with_notes, with_related
from bot.core.gathering import Gatherer
from bot.core.post import Post, read_request
from bot.core.selection import MAX_CLAIMS, Selection, select_claims
from bot.core.source_rules import SourceRules
from bot.store.checks import CheckStore
from inference.claim_spotter import ClaimSpotter
from inference.labels import Verdict
from retrieval.library.library import Library
from retrieval.matching.matcher import Matcher
from retrieval.matching.moment import is_unplaced_danger_warning
from retrieval.records import Evidence, FactCheck
from retrieval.sources.ratings import SourceRatings

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def _today() -> date:
    return datetime.now(UTC).date()


@dataclass
class Pipeline:
    """The `Checker` that runs in this process."""

    library: Library
    matcher: Matcher
    spotter: ClaimSpotter
    gatherer: Gatherer
    examiner: Examiner
    sources: SourceRatings
    store: CheckStore
    model_thread: Executor  # One thread: a model already uses every core.
    today: Callable[[], date] = _today

    async def check(self, request: CheckRequest) -> CheckResult:
        post = await asyncio.to_thread(read_request, request)
        if post.evidence is None:
            result = await self._with_context(await self._investigate(post), post)
        else:
            result = await self._compute(self._examine_given, post, post.evidence)
        try:
            return result.model_copy(update={"id": await self.store.save(request, result, self.examiner.model_version)})
        except Exception as error:
            log.error("A check was answered but not stored: %s", without_message(error))
            return result

    def _examine_given(self, post: Post, queue: Sequence[Evidence]) -> CheckResult:
        """Whoever brings evidence has a claim in mind, so a short text is taken whole."""
        is_short = post.statement and self.examiner.reads_whole(post.statement)
        selection = Selection([post.statement]) if is_short else select_claims(post.text, self.spotter)
        findings = [
            unread(claim) if post.rejects(claim) else self.examiner.examine(claim, queue) for claim in selection.claims
        ]
        return combine(findings, selection.left_out).model_copy(update={"available": len(queue)})

    async def _investigate(self, post: Post) -> CheckResult:
        recall = await self._compute(self.matcher.recall, post.text, self.today())
        whole = from_recall(await self._compute(post.part_that_is, recall), recall)
        if whole.verdict is not Verdict.UNVERIFIED:
            return whole
        if not whole.fact_checks and post.is_unplaced_warning:
            return with_notes(whole, [Note.LOCAL_DANGER])
        selection = await self._compute(select_claims, post.text, self.spotter)
        findings = [whole if claim == whole.about else await self._recall(claim, post) for claim in selection.claims]
        if not any(finding.fact_checks for finding in findings) and (whole.fact_checks or recall.outdated):
            findings = [whole, *(finding for finding in findings if finding.about not in whole.about)][:MAX_CLAIMS]
        # One claim known to be false answers the post, and the rest need not leave this server.
        if not any(finding.verdict is Verdict.FALSE for finding in findings):
            findings = await asyncio.gather(*(self._settle(finding, post) for finding in findings))
        return with_related(combine(findings, selection.left_out), whole.related)

    async def _recall(self, claim: str, post: Post, extra: Sequence[FactCheck] = ()) -> CheckResult:
        # `combine` sees to it that one true sentence does not vouch for the others.
        recall = partial(self.matcher.recall, within=post.text, sole_claim=True)
        return from_recall(claim, await self._compute(recall, claim, self.today(), extra))

    async def _settle(self, recalled: CheckResult, post: Post) -> CheckResult:
        """Search and SEE, for a claim that no fact-check in the library answers."""
        claim = recalled.about
        if not is_open(recalled) or await self._compute(post.rejects, claim):
            return recalled
        if is_unplaced_danger_warning(claim):
            return with_notes(recalled, [Note.LOCAL_DANGER])
        gathered = await self.gatherer.gather(claim, self.today())
        if gathered.fact_checks:
            recalled = await self._recall(claim, post, gathered.fact_checks)
            if not is_open(recalled):
                return recalled
        examined = await self._compute(self._examine_found, recalled, gathered.items, post)
        if recalled.fact_checks and examined.verdict is Verdict.UNVERIFIED:
            return with_notes(recalled, [note for note in gathered.notes if note in OUTAGES])
        reading = [Link(title=item.title, url=item.url) for item in recalled.examined] + recalled.related
        earlier = [] if recalled.fact_checks else recalled.notes
        return with_notes(with_related(examined, reading), [*earlier, *gathered.notes])

    def _examine_found(self, recalled: CheckResult, items: Sequence[Evidence], post: Post) -> CheckResult:
        # The page of a match that passed no verdict must not pass one as a search result either.
        withheld = [link.url for link in [*recalled.related, *recalled.fact_checks]]
        elsewhere = self.matcher.concerns_another_claim(recalled.about, items, withheld)
        rules = SourceRules(self.sources, post.links)
        queue = rules.credible_first([item for item, is_other in zip(items, elsewhere, strict=True) if not is_other])
        return self.examiner.examine(recalled.about, queue[: self.examiner.max_items], rules)

    async def _with_context(self, result: CheckResult, post: Post) -> CheckResult:
        """What the member should know beside the verdict."""
        if post.links_in_text:
            verdict = Verdict.UNVERIFIED if result.verdict is Verdict.NO_CLAIM else result.verdict
            result = with_notes(result.model_copy(update={"verdict": verdict}), [Note.LINK_NOT_OPENED])
        if result.claims and not result.fact_checks and await asyncio.to_thread(self.library.is_loading):
            result = with_notes(result, [Note.LIBRARY_LOADING])
        return result.model_copy(
            update={"satire_sites": await asyncio.to_thread(self.sources.satire_sites, post.links)}
        )

    async def _compute(
        self, work: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Returned:
        return await asyncio.get_running_loop().run_in_executor(self.model_thread, partial(work, *args, **kwargs))
