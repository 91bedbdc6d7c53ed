"""Whether a fact-check's rating may pass to a post. Rules veto, and the trained head decides the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from inference.backbone import Backbone
from inference.labels import Verdict
from inference.matching.heads import Head
from retrieval.matching import differences
from retrieval.matching.checked_claim import CheckedClaim, mentions_media, read_claim
from retrieval.matching.comparison import Relation, compare
from retrieval.matching.debunk import rejects
from retrieval.matching.numbers import read_numbers
from retrieval.matching.post import Post, is_foreign
from retrieval.matching.words import coverage, words
from retrieval.ratings import verdict_of
from retrieval.records import FactCheck

MAX_COMPARED = 4
MIN_ASSERTED = 0.7
MIN_ASSERTED_WITHOUT_VERDICT = 0.6
MIN_SAME = 0.7
MAX_DENIED_IN_CONTEXT = 0.5
MAX_CONFIDENCE = 0.98
ALIKE_COVERAGE = 0.75


@dataclass(frozen=True, slots=True)
class Reading:
    post: Post  # The whole post, or one sentence of it.
    whole: Post  # Searched for a debunk.
    asserted: Post  # All that a true rating would seem to vouch for.


class Judge:
    def __init__(self, backbone: Backbone, head: Head) -> None:
        self._backbone, self._head = backbone, head

    def same_claim(self, reading: Reading, fact_checks: Sequence[FactCheck]) -> dict[FactCheck, float]:
        """Those of the claim that the post makes, in their order, each with its probability."""
        claims = {item: read_claim(item) for item in fact_checks}
        confirming = {item for item, claim in claims.items() if _confirms(item, claim)}
        matches = self._matches(reading, claims, confirming)
        # Strictness towards a true rating must not hide that fact-checkers disagree.
        refuted = [claims[item].core for item in matches if _refutes(item, claims[item])]
        dissent = {
            item: claim
            for item, claim in claims.items()
            if item in confirming - matches.keys() and any(_are_alike(claim.core, other) for other in refuted)
        }
        return matches | self._matches(reading, dissent, set())

    def _matches(
        self, reading: Reading, claims: dict[FactCheck, CheckedClaim], strict: set[FactCheck]
    ) -> dict[FactCheck, float]:
        claims = {item: claim for item, claim in claims.items() if not veto(reading, claim, item in strict)}
        relations = self._relations(reading.post, list(dict.fromkeys(claims.values()))[:MAX_COMPARED])
        matches = {}
        for item, claim in claims.items():
            if claim not in relations:
                continue
            if item in strict:
                probability, threshold = relations[claim].same, MIN_SAME
            else:
                probability = relations[claim].asserted
                threshold = MIN_ASSERTED if _refutes(item, claim) else MIN_ASSERTED_WITHOUT_VERDICT
            if probability >= threshold:
                matches[item] = min(probability, MAX_CONFIDENCE)
        if reading.whole.sentences == reading.post.sentences:
            return matches
        in_context = self._relations(reading.whole, [claims[item] for item in matches])
        return {item: p for item, p in matches.items() if in_context[claims[item]].denied < MAX_DENIED_IN_CONTEXT}

    def _relations(self, post: Post, claims: list[CheckedClaim]) -> dict[CheckedClaim, Relation]:
        unlike = [claim for claim in claims if not _is_verbatim(post, claim)]
        compared = zip(unlike, compare(post, unlike, self._backbone, self._head), strict=True)
        return dict.fromkeys(claims, Relation(1, 0, 0, 0)) | dict(compared)


def veto(reading: Reading, claim: CheckedClaim, strict: bool) -> str:
    """The first reason why this cannot be the same claim, or nothing."""
    post, asserted = reading.post, reading.asserted
    text = post.passage(claim.core)
    if claim.is_too_vague:
        return "vague"
    if rejects(reading.whole, claim.text):
        return "debunk"
    if differences.differs_in_attribution(text, post.author, claim):
        return "attribution"
    if strict and (mentions_media(asserted.text) or differences.goes_beyond(asserted.text, claim)):
        return "addition"
    if _is_verbatim(post, claim):
        return ""
    if is_foreign(text) or is_foreign(claim.text):
        return "language"
    if read_numbers(text).conflict_with(read_numbers(claim.text)) or differences.drops_the_quantity(text, claim):
        return "number"
    if differences.names_another(f"{text} {post.author}".strip(), claim):
        return "name"
    return ""


def _confirms(fact_check: FactCheck, claim: CheckedClaim) -> bool:
    """A false claim stays false when more is added; a true one does not stay true. An unknown rating may be either."""
    return bool(fact_check.rating) and not claim.is_of_media and verdict_of(fact_check.rating) in (Verdict.TRUE, None)


def _refutes(fact_check: FactCheck, claim: CheckedClaim) -> bool:
    return not claim.is_of_media and verdict_of(fact_check.rating) in (Verdict.FALSE, Verdict.MIXED)


def _are_alike(claim: str, other: str) -> bool:
    return min(coverage(claim, other), coverage(other, claim)) >= ALIKE_COVERAGE


def _is_verbatim(post: Post, claim: CheckedClaim) -> bool:
    def tokens(text: str) -> list[str]:
        return [*words(text.lower()), *(sign for sign in text if sign in "$£€₹%<>+−")]

    return tokens(post.text) in (tokens(claim.text), tokens(claim.core))
