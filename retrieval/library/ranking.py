"""BM25 and cosine similarity, standardised and added."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retrieval.library.segment import Segment

SATURATION = 1.5  # BM25's k1.
LENGTH_WEIGHT = 0.75  # BM25's b.

# A handful of records says little about how unrelated ones score. Statistics are therefore taken as if the library
# also held this many ordinary unrelated records, which keeps scores on one scale at every size.
BACKGROUND_RECORDS = 200


class Spread(NamedTuple):
    mean: float
    deviation: float


BACKGROUND_COSINE = Spread(0.07, 0.09)
BACKGROUND_BM25 = Spread(0.15, 0.45)


class Ranking(NamedTuple):
    ids: NDArray[np.int64]
    scores: NDArray[np.float32]
    cosines: NDArray[np.float32]


def rank(segments: Sequence[Segment], terms: NDArray[np.uint32], vector: NDArray[np.float32]) -> Ranking:
    """Scores every entry. There must be at least one."""
    cosines = np.concatenate([segment.cosines(vector) for segment in segments]).clip(-1, 1)
    scores = _standardised(cosines, BACKGROUND_COSINE) + _standardised(_bm25(segments, terms), BACKGROUND_BM25)
    return Ranking(np.concatenate([segment.ids for segment in segments]), scores, cosines)


def _bm25(segments: Sequence[Segment], query: NDArray[np.uint32]) -> NDArray[np.float32]:
    terms = np.unique(query)
    postings = [segment.postings(terms) for segment in segments]
    size = sum(map(len, segments))
    mean_length = max(1.0, sum(float(segment.lengths.sum()) for segment in segments) / size)
    holders = np.sum([[span.stop - span.start for span in spans] for spans in postings], axis=0)
    rarities = np.log((size + BACKGROUND_RECORDS + 1) / (holders + 0.5)).tolist()
    parts = []
    for segment, spans in zip(segments, postings, strict=True):
        scores = np.zeros(len(segment), np.float32)
        damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * segment.lengths / mean_length)
        for span, rarity in zip(spans, rarities, strict=True):
            if span.stop > span.start:
                rows, counts = segment.rows[span], segment.counts[span]
                scores[rows] += rarity * counts / (counts + damping[rows])
        parts.append(scores)
    return np.concatenate(parts)


def _standardised(scores: NDArray[np.float32], background: Spread) -> NDArray[np.float32]:
    share = len(scores) / (len(scores) + BACKGROUND_RECORDS)
    mean = share * float(scores.mean()) + (1 - share) * background.mean
    variance = share * float(scores.var()) + (1 - share) * background.deviation**2
    return np.asarray((scores - mean) / variance**0.5, np.float32)
