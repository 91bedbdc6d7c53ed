"""How near a post comes to a refuted claim. A true claim often stands right beside a false one."""

from inference.labels import Verdict
from retrieval.matching.checked_claim import read_claim
from retrieval.matching.comparison import Relation
from retrieval.matching.numbers import read_numbers
from retrieval.matching.post import Post
from retrieval.matching.words import coverage
from retrieval.ratings import verdict_of
from retrieval.records import FactCheck

LOOSE_CONFIDENCE = 0.75  # Enough to answer a question, and too little for auto-check to speak unasked.
DOUBTFUL_CONFIDENCE = 0.6  # Enough to show the fact-check, and too little for its rating to be the verdict.
MIN_ASSERTED_IF_LOOSE, MIN_ENTAILED_IF_LOOSE = 0.9, 0.5
MIN_SAME = 0.6
MIN_SAME_IF_MIXED = 0.85  # Part of such a claim is true, and the post may be that part.
MIN_ENTAILED, MIN_COVERAGE = 0.9, 0.75


def confidence_unless_close(post: Post, claim: str, relation: Relation) -> float:
    """The relation head alone is too ready to find a claim inside a post on the same subject."""
    follows = relation.entailed >= MIN_ENTAILED_IF_LOOSE and relation.asserted >= MIN_ASSERTED_IF_LOOSE
    return LOOSE_CONFIDENCE if follows or coverage(claim, post.closest_sentence(claim)) == 1 else DOUBTFUL_CONFIDENCE


def is_close(post: Post, fact_check: FactCheck, relation: Relation) -> bool:
    """It is that claim, or holds it whole and in nearly the same words."""
    claim = read_claim(fact_check)
    # "Rents rose by 9%" may be right where "rents have soared" was not.
    mine, theirs = read_numbers(post.closest_sentence(claim.core)), read_numbers(f"{claim.text} {claim.headline}")
    if (mine.quantities - {1} and not theirs.quantities) or (mine.years and not theirs.years):
        return False
    if verdict_of(fact_check.rating) is Verdict.MIXED:
        return relation.same >= MIN_SAME_IF_MIXED
    covered = coverage(claim.headline or claim.core, post.passage(claim.core))
    return relation.same >= MIN_SAME or (relation.entailed >= MIN_ENTAILED and covered >= MIN_COVERAGE)
