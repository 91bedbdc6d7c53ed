"""What is already known of a post: corrections and published fact-checks, for the whole and for each claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.core.checker import Basis, CheckResult
from bot.core.choosing import MAX_CLAIMS
from bot.core.corrections import Corrections
from bot.core.finding import Findings, from_recall
from bot.core.model_thread import ModelThread
from bot.core.notes import Note
from bot.core.post import Post
from bot.core.selection import Selector
from inference.labels import Verdict
from retrieval.matching.matcher import Matcher
from retrieval.matching.recall import MAX_RELATED, Recall
from retrieval.posts.candidates import candidates_in
from retrieval.records import FactCheck


@dataclass(frozen=True)
class Recaller:
    matcher: Matcher
    corrections: Corrections
    selector: Selector
    model_thread: ModelThread

    async def recall(self, post: Post, today: date, *, select_first: bool) -> Findings:
        """A finding for each claim, unverified where nothing is known. `select_first` is cheaper on mere chat."""
        selection = await self.selector.select(post) if select_first else None
        if selection and not selection.claims:
            return Findings([])
        whole, is_outdated = await self.model_thread.run(self._whole, post, today)
        others = 0 if whole.about == post.statement else len(candidates_in(post.text)) - 1
        if whole.verdict in (Verdict.FALSE, Verdict.MIXED) or (_is_answered(whole) and not others):
            return Findings([whole], others)
        if not whole.fact_checks and post.is_unplaced_warning:
            return Findings([whole.noting(Note.LOCAL_DANGER)], others)
        selection = selection or await self.selector.select(post)
        findings = [
            whole if claim == whole.about else await self.claim(claim, post, today) for claim in selection.claims
        ]
        if not any(map(_is_known, findings)) and (_is_known(whole) or is_outdated):
            findings = [whole, *(finding for finding in findings if finding.about not in whole.about)][:MAX_CLAIMS]
        return Findings(findings, selection.left_out, whole.related, selection.notes)

    async def claim(self, claim: str, post: Post, today: date, extra: Sequence[FactCheck] = ()) -> CheckResult:
        return await self.model_thread.run(self._claim, claim, post, today, extra)

    def _whole(self, post: Post, today: date) -> tuple[CheckResult, bool]:
        recall = self.matcher.recall(post.text, today)
        recall = _as_asserted(recall, post.part_that_is(recall), post)
        return self.corrections.overrule(from_recall(post.part_that_is(recall), recall), post, today), recall.outdated

    def _claim(self, claim: str, post: Post, today: date, extra: Sequence[FactCheck]) -> CheckResult:
        # `combine` sees to it that one true sentence does not vouch for the others.
        recall = self.matcher.recall(claim, today, extra, within=post.text, sole_claim=True)
        return self.corrections.overrule(from_recall(claim, _as_asserted(recall, claim, post)), post, today)


def _as_asserted(recall: Recall, sentence: str, post: Post) -> Recall:
    """The fact-checks of what a post only quotes, asks or crosses out are related reading."""
    if not recall.matches or post.asserts(recall.sentence or sentence, recall.matches[0].claim):
        return recall
    return Recall(related=(*recall.matches, *recall.related)[:MAX_RELATED])


def _is_answered(finding: CheckResult) -> bool:
    return finding.verdict is not Verdict.UNVERIFIED or finding.basis is Basis.CORRECTION


def _is_known(finding: CheckResult) -> bool:
    return finding.basis in (Basis.CORRECTION, Basis.FACT_CHECK)
