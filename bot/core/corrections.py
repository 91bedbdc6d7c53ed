"""Approved corrections, which answer ahead of fact-checks and the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Engine

from bot.core.checker import Basis, CheckResult, key_of
from bot.core.correction_index import Correction, CorrectionIndex
from bot.core.disputes import Disputes, Shortlist
from bot.core.post import Post
from inference.embedding import Embedder
from inference.labels import Verdict
from inference.multilingual.models import MultilingualModels
from retrieval.matching.matcher import Matcher
from retrieval.matching.moment import is_current, is_unplaced_danger_warning
from retrieval.matching.recall import Recall
from retrieval.matching.words import coverage
from retrieval.posts.candidates import candidates_in
from retrieval.records import FactCheck

# These hold for a post that says more. Any other label needs the very same claim, as a true rating does.
_REFUTING = (Verdict.FALSE, Verdict.MIXED)


@dataclass(frozen=True)
class _Answer:
    correction: Correction
    about: str
    confidence: float = 1.0


class Corrections:
    def __init__(
        self, engine: Engine, embedder: Embedder, matcher: Matcher, multilingual: MultilingualModels | None = None
    ) -> None:
        """Without `multilingual`, a post in another language must share a correction's words."""
        self._matcher = matcher
        self.index = CorrectionIndex(engine, embedder, multilingual)
        self.disputes = Disputes(engine, self.index, matcher)

    def catch_up(self) -> None:
        self.index.catch_up()

    def overrule(self, recalled: CheckResult, post: Post, today: date) -> CheckResult:
        answer = self._answer(recalled.about, post, today) if self.index else None
        if answer is None or self.disputes.reopen_if_met(answer.correction, recalled, today):
            return recalled
        correction = answer.correction
        return CheckResult(
            verdict=correction.label,
            basis=Basis.CORRECTION,
            confidence=0 if correction.label is Verdict.UNVERIFIED else answer.confidence,
            claims=[answer.about],
            claim_verdicts=[correction.label],
            about=answer.about,
            correction=correction.cited(),
        )

    def _answer(self, about: str, post: Post, today: date) -> _Answer | None:
        exact, near = self._exact(about, post, today), self.index.near(about)
        if exact:
            # Only a later decision outweighs one on these very words.
            own = exact.correction
            near = [each for each in near if each.approved_at > own.approved_at and each.label is not own.label]
        return self._reworded(near, about, post, today) or exact

    def _exact(self, about: str, post: Post, today: date) -> _Answer | None:
        if correction := self.index.with_key(key_of(post.text), key_of(post.statement)):
            about = about if len(candidates_in(post.text)) == 1 else post.statement
        elif correction := self.index.with_key(key_of(about)):
            if len(candidates_in(post.text)) > 1:
                # The other sentences may debunk this one, which takes the matcher to see.
                is_asserted = bool(self._recall([_as_record(correction, about)], about, post, today).matches)
            else:
                is_asserted = not post.rejects(about)
            correction = correction if is_asserted else None
        return _Answer(correction, about) if correction and _holds(correction, about, today) else None

    def _reworded(self, near: Sequence[Correction], about: str, post: Post, today: date) -> _Answer | None:
        if not near:
            return None
        sentences = candidates_in(about) or [about]
        near = [each for each in near if each.label in _REFUTING or len(sentences) <= len(candidates_in(each.claim))]
        records = {_as_record(each, each.claim): each for each in near}
        recall = self._recall(list(records), about, post, today)
        newest = max(recall.matches, key=records.__getitem__, default=None)
        if newest and recall.disagree:
            recall = self._recall([newest], about, post, today)
        if newest is None or not recall.matches or recall.withholds_rating:
            return None
        correction = records[newest]
        if correction.label in _REFUTING:
            about = recall.sentence or max(sentences, key=lambda sentence: coverage(correction.claim, sentence))
        return _Answer(correction, about, recall.confidence) if _holds(correction, about, today) else None

    def _recall(self, records: Sequence[FactCheck], about: str, post: Post, today: date) -> Recall:
        if not records:
            return Recall()
        text = post.text if about == post.statement else about
        return self._matcher.over(Shortlist(records)).recall(text, today, within=post.text, sole_claim=True)


def _as_record(correction: Correction, claim: str) -> FactCheck:
    rating = "False" if correction.label in _REFUTING else "True"
    return FactCheck("", claim, f"correction {correction.id}", rating, published=correction.approved_at.date())


def _holds(correction: Correction, about: str, today: date) -> bool:
    if correction.label is Verdict.NO_CLAIM:
        return True
    if is_unplaced_danger_warning(about) and correction.label is not Verdict.UNVERIFIED:
        return False
    return all(is_current(correction.approved_at.date(), claim, today) for claim in (about, correction.claim))
