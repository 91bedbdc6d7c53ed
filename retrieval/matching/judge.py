"""Whether a fact-check's rating may pass to a post. Rules veto, and the trained heads decide the rest."""

from collections.abc import Sequence
from dataclasses import replace

from inference.backbone import Backbone
from inference.matching.heads import Heads
from retrieval.matching.checked_claim import CheckedClaim, read_claim
from retrieval.matching.closeness import confidence_unless_close, is_close
from retrieval.matching.comparison import Relation, compare, rebuttal_features
from retrieval.matching.post import Post
from retrieval.matching.vetoes import Reading, Stakes, is_verbatim, is_vetoed, stakes_of
from retrieval.matching.words import coverage
from retrieval.records import FactCheck

MAX_COMPARED = 4
MIN_PROBABILITY = {Stakes.LINK: 0.5, Stakes.REFUTATION: 0.65, Stakes.CONFIRMATION: 0.7}
MAX_DENIED_ELSEWHERE = 0.5
MAX_CONFIDENCE = 0.98
ALIKE_COVERAGE = 0.75


class Judge:
    def __init__(self, backbone: Backbone, heads: Heads) -> None:
        self._backbone, self._heads = backbone, heads

    def same_claim(self, reading: Reading, fact_checks: Sequence[FactCheck]) -> dict[FactCheck, float]:
        """Those of the claim that the post makes, in their order, each with its probability."""
        return self._matches(reading, {item: _stakes(item) for item in fact_checks})

    def dissent(self, reading: Reading, matches: Sequence[FactCheck], others: Sequence[FactCheck]) -> list[FactCheck]:
        """True ratings of a claim that `matches` refute. Strictness towards them must not hide a disagreement."""
        refuted = [read_claim(item).core for item in matches if _stakes(item) == Stakes.REFUTATION]
        opposed = [
            item
            for item in others
            if _stakes(item) == Stakes.CONFIRMATION and any(_are_alike(read_claim(item).core, core) for core in refuted)
        ]
        return list(self._matches(reading, dict.fromkeys(opposed, Stakes.REFUTATION)))

    def _matches(self, reading: Reading, stakes: dict[FactCheck, Stakes]) -> dict[FactCheck, float]:
        claims = {item: claim for item in stakes if not is_vetoed(reading, claim := read_claim(item), stakes[item])}
        relations = self._relations(reading.post, list(dict.fromkeys(claims.values()))[:MAX_COMPARED])
        matches = {}
        for item, claim in claims.items():
            if relation := relations.get(claim):
                probability = relation.same if stakes[item] == Stakes.CONFIRMATION else relation.asserted
                if probability >= MIN_PROBABILITY[stakes[item]]:
                    is_loose = stakes[item] == Stakes.REFUTATION and not self._is_close(reading.post, item, relation)
                    most = confidence_unless_close(reading.post, claim.core, relation) if is_loose else MAX_CONFIDENCE
                    matches[item] = min(probability, most)
        denied = {claim for claim in {claims[item] for item in matches} if self._is_denied_elsewhere(reading, claim)}
        return {item: probability for item, probability in matches.items() if claims[item] not in denied}

    def _is_close(self, post: Post, fact_check: FactCheck, relation: Relation) -> bool:
        """The passage is close to the claim, or its one sentence is once the others are out of the way."""
        if is_close(post, fact_check, relation):
            return True
        claim = read_claim(fact_check)
        sentence = replace(post, sentences=(post.closest_sentence(claim.core),))
        return len(post.sentences) > 1 and is_close(sentence, fact_check, self._relations(sentence, [claim])[claim])

    def _is_denied_elsewhere(self, reading: Reading, claim: CheckedClaim) -> bool:
        """Beside the quoted rumour, the entailment model overlooks a rebuttal. So that is also read alone."""
        if remarks := reading.whole.remarks(claim.core):
            logits = self._heads.rebuttal(rebuttal_features(remarks, self._backbone))
            if logits.max().sigmoid() >= MAX_DENIED_ELSEWHERE:
                return True
        contexts = [reading.whole.asides(claim.core)]
        if reading.whole.sentences != reading.post.sentences:
            contexts.append(reading.whole)
        relations = (self._relations(post, [claim])[claim] for post in contexts if post.sentences)
        return any(relation.denied >= MAX_DENIED_ELSEWHERE for relation in relations)

    def _relations(self, post: Post, claims: list[CheckedClaim]) -> dict[CheckedClaim, Relation]:
        unlike = [claim for claim in claims if not is_verbatim(post, claim)]
        compared = zip(unlike, compare(post, unlike, self._backbone, self._heads.relation), strict=True)
        return dict.fromkeys(claims, Relation(1, 0, 0, 0, 1)) | dict(compared)


def _stakes(fact_check: FactCheck) -> Stakes:
    return stakes_of(fact_check.rating, read_claim(fact_check))


def _are_alike(claim: str, other: str) -> bool:
    return min(coverage(claim, other), coverage(other, claim)) >= ALIKE_COVERAGE
