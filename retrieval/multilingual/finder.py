"""The fact-checks near a post when either is not in English."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from inference.embedding import Embedder
from retrieval.languages import ENGLISH, language_of
from retrieval.library.library import Candidate
from retrieval.matching.checked_claim import read_claim
from retrieval.matching.post import Post
from retrieval.records import FactCheck

MAX_SENTENCES = 12
SEARCHED = 8  # In each of the library's three ways.
REREAD = 24

Search = Callable[[str, int], list[Candidate]]


class Near(NamedTuple):
    fact_check: FactCheck
    cosine: float
    sentence: str  # The post's nearest.


def shortlist(post: Post, search: Search, extra: Sequence[FactCheck] = ()) -> list[Candidate]:
    """Pairs in English are left to the English models."""
    in_english = language_of(post.text) == ENGLISH
    queries = [post.text] if in_english else post.sentences[:MAX_SENTENCES]
    found = sorted((item for query in queries for item in search(query, SEARCHED)), key=lambda item: -item.cosine)
    best: dict[FactCheck, Candidate] = {}
    for item in found:
        best.setdefault(item.fact_check, item)
    kept = [*list(best.values())[:REREAD], *(Candidate(item, 0, 0) for item in extra if item not in best)]
    return [item for item in kept if not in_english or language_of(item.fact_check.claim) != ENGLISH]


def nearest(post: Post, fact_checks: Sequence[FactCheck], embedder: Embedder) -> list[Near]:
    """Best first, by the multilingual embedder's own reading of each claim."""
    sentences = post.sentences[:MAX_SENTENCES]
    if not sentences or not fact_checks:
        return []
    vectors = embedder.embed([*sentences, *(read_claim(item).core for item in fact_checks)])
    cosines = vectors[len(sentences) :] @ vectors[: len(sentences)].T
    near = (
        Near(item, float(row.max()), sentences[row.argmax()]) for item, row in zip(fact_checks, cosines, strict=True)
    )
    return sorted(near, key=lambda item: -item.cosine)
