"""The check itself, cheapest step first: read, recall, select, search, examine."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from typing import ParamSpec, TypeVar

from bot.core.checker import CheckRequest, CheckResult, Note
from bot.core.errors import without_message
from bot.core.examiner import Examiner
from bot.core.finding import combine, from_recall, with_notes, with_related
from bot.core.gathering import Gatherer
from bot.core.post import Post, read_request
from bot.core.selection import Selection, select_claims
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
            _unverified(claim) if post.rejects(claim) else self.examiner.examine(claim, queue)
            for claim in selection.claims
        ]
        return combine(findings, selection.left_out).model_copy(update={"available": len(queue)})

    async def _investigate(self, post: Post) -> CheckResult:
        whole = from_recall(post.statement, await self._compute(self.matcher.recall, post.text, self.today()))
        if whole.verdict is not Verdict.UNVERIFIED:
            return whole
        selection = await self._compute(select_claims, post.text, self.spotter)
        if whole.fact_checks and len(selection.claims) <= 1:
            return whole
        if not selection.claims:
            return whole if Note.TIED_TO_A_MOMENT in whole.notes else with_related(combine([], 0), whole.related)
        findings = [whole if claim == post.statement else await self._recall(claim, post) for claim in selection.claims]
        if whole.fact_checks and not any(finding.fact_checks for finding in findings):
            return whole
        # One claim known to be false answers the post, and the rest need not leave this server.
        if not any(finding.verdict is Verdict.FALSE for finding in findings):
            findings = await asyncio.gather(*(self._settle(finding, post) for finding in findings))
        return with_related(combine(findings, selection.left_out), whole.related)

    async def _recall(self, claim: str, post: Post, extra: Sequence[FactCheck] = ()) -> CheckResult:
        # `combine` sees to it that one true sentence does not vouch for the others.
        return from_recall(
            claim,
            await self._compute(self.matcher.recall, claim, self.today(), extra, within=post.text, sole_claim=True),
        )

    async def _settle(self, recalled: CheckResult, post: Post) -> CheckResult:
        """Search and SEE, for a claim that no fact-check in the library answers."""
        claim = recalled.about
        if recalled.fact_checks or post.rejects(claim):
            return recalled
        if is_unplaced_danger_warning(claim):
            return with_notes(recalled, [Note.LOCAL_DANGER])
        gathered = await self.gatherer.gather(claim, self.today())
        if gathered.fact_checks and (recalled := await self._recall(claim, post, gathered.fact_checks)).fact_checks:
            return recalled
        examined = await self._compute(self._examine_found, recalled, gathered.items, post)
        return with_notes(with_related(examined, recalled.related), [*recalled.notes, *gathered.notes])

    def _examine_found(self, recalled: CheckResult, items: Sequence[Evidence], post: Post) -> CheckResult:
        near_misses = [FactCheck(link.url, "", "") for link in recalled.related]
        elsewhere = self.matcher.concerns_another_claim(recalled.about, items, near_misses)
        queue = [item for item, is_other in zip(items, elsewhere, strict=True) if not is_other]
        can_confirm = partial(self.sources.can_confirm, own_links=post.links)
        return self.examiner.examine(recalled.about, queue[: self.examiner.max_items], can_confirm)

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


def _unverified(claim: str) -> CheckResult:
    return CheckResult(verdict=Verdict.UNVERIFIED, claims=[claim], about=claim)
