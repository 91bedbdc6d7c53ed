"""Orders fact-checks for a post: the library's search, a shortlist by cheap signs, then the re-ranker."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

import torch

from inference.matching.heads import Heads
from inference.matching.reranker import Reranker
from retrieval.library.library import Candidate
from retrieval.matching.post import Post
from retrieval.matching.words import content_stems, names
from retrieval.records import FactCheck

SEARCHED = 40
RERANKED = 8
MIN_COSINE = 0.25  # Below it, a fact-check is not worth the re-ranker's time.
NEAR_DAYS = (7, 90)


class Searchable(Protocol):
    def search(self, text: str, limit: int) -> list[Candidate]: ...


@dataclass(frozen=True, slots=True)
class Ranked:
    fact_check: FactCheck
    score: float  # Orders one post's fact-checks.
    relevance: float  # The probability that it is about the post, whatever else the library holds.


class Ranker:
    def __init__(self, library: Searchable, reranker: Reranker, heads: Heads) -> None:
        self._library, self._reranker, self._heads = library, reranker, heads

    def rank(self, post: Post, limit: int = RERANKED, min_cosine: float = -1) -> list[Ranked]:
        found = self._library.search(post.query, max(limit, SEARCHED))
        found = [candidate for candidate in found if candidate.cosine >= min_cosine]
        if not found:
            return []
        signs = search_features(post, found)
        kept = self._heads.shortlist(signs)[:, 0].argsort(descending=True, stable=True)[: max(limit, RERANKED)]
        fact_checks = [found[index].fact_check for index in kept.tolist()]
        readings = reading_features(post, fact_checks, self._reranker)
        scores = self._heads.order(torch.cat([signs[kept], readings], 1))[:, 0].tolist()
        ranked = map(Ranked, fact_checks, scores, self._heads.relevance(readings)[:, 0].sigmoid().tolist(), strict=True)
        return sorted(ranked, key=lambda item: -item.score)[:limit]

    def rank_given(self, post: Post, fact_checks: Sequence[FactCheck]) -> list[Ranked]:
        """For fact-checks from outside the library, which have no search score."""
        if not fact_checks:
            return []
        logits = self._heads.relevance(reading_features(post, fact_checks, self._reranker))[:, 0]
        return sorted(
            map(Ranked, fact_checks, logits.tolist(), logits.sigmoid().tolist(), strict=True),
            key=lambda item: -item.score,
        )


def search_features(post: Post, found: Sequence[Candidate]) -> torch.Tensor:
    best, stems = max(candidate.score for candidate in found), content_stems(post.query)
    return torch.tensor(
        [
            [
                candidate.score - best,
                candidate.score / max(best, 1),
                candidate.cosine,
                *_overlap(stems, candidate.fact_check),
                *_nearness_in_time(post, candidate.fact_check),
            ]
            for candidate in found
        ]
    )


def reading_features(post: Post, fact_checks: Sequence[FactCheck], reranker: Reranker) -> torch.Tensor:
    pairs = [
        (f"{post.passage(item.claim)} {post.author}".strip(), f"{item.claim} {item.title}") for item in fact_checks
    ]
    return torch.tensor(
        [
            [score, *_overlap(content_stems(text), fact_check), *_nearness_in_time(post, fact_check)]
            for score, (text, _), fact_check in zip(reranker.score(pairs), pairs, fact_checks, strict=True)
        ]
    )


def _overlap(stems: list[str], fact_check: FactCheck) -> list[float]:
    mine = set(stems)
    claim, title, description = map(content_stems, (fact_check.claim, fact_check.title, fact_check.description))
    everything = {*claim, *title, *description}
    all_names = names(fact_check.claim)
    shared_names = sum(bool(mine.intersection(name)) for name in all_names)
    name_parts = {part for name in all_names for part in name}
    return [
        _share(set(claim), mine),
        _share(set(title or claim), mine),
        _share(mine, everything),
        math.log1p(len(mine & everything)),
        math.log1p(len(mine & {*claim, *title} - name_parts)),
        math.log1p(len(set(pairwise(stems)) & {*pairwise(claim), *pairwise(title)})),
        math.log1p(shared_names),
        math.log1p(len(all_names) - shared_names),
    ]


def _nearness_in_time(post: Post, fact_check: FactCheck) -> list[float]:
    """All zero unless both are dated. A rumour is mostly checked within days."""
    if post.written is None or fact_check.published is None:
        return [0.0] * (len(NEAR_DAYS) + 2)
    days = (fact_check.published - post.written).days
    return [1.0, float(days < -NEAR_DAYS[0]), *(math.exp(-abs(days) / scale) for scale in NEAR_DAYS)]


def _share(part: set[str], whole: set[str]) -> float:
    return len(part & whole) / len(part) if part else 0.0
