"""An immutable slice of the in-memory index."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from retrieval.library.words import TERM_TYPE

MAX_ROWS = 2**15  # Rows are numbered in 16 bits, and merging this many holds up a search only briefly.
CACHED_ROWS = 256  # Vectors are widened to floats in blocks that stay in the processor's cache.


@dataclass(frozen=True)
class Segment:
    ids: NDArray[np.int64]
    vectors: NDArray[np.int8]
    norms: NDArray[np.float32]
    lengths: NDArray[np.float32]
    # One posting for each term of each row, sorted by term.
    terms: NDArray[np.uint32]
    rows: NDArray[np.uint16]
    counts: NDArray[np.uint16]

    def __len__(self) -> int:
        return len(self.ids)

    @classmethod
    def of(cls, ids: Sequence[int], vectors: Sequence[bytes], words: Sequence[bytes]) -> Self:
        matrix = np.frombuffer(b"".join(vectors), np.int8).reshape(len(ids), -1)
        lengths = np.array([len(row) for row in words]) // TERM_TYPE.itemsize
        terms = np.frombuffer(b"".join(words), TERM_TYPE).astype(np.int64)
        postings, counts = np.unique(terms * MAX_ROWS + np.repeat(np.arange(len(ids)), lengths), return_counts=True)
        return cls(
            ids=np.array(ids, np.int64),
            vectors=matrix,
            norms=np.sqrt(np.einsum("ij,ij->i", matrix, matrix, dtype=np.float32)),
            lengths=lengths.astype(np.float32),
            terms=(postings // MAX_ROWS).astype(np.uint32),
            rows=(postings % MAX_ROWS).astype(np.uint16),
            counts=counts.astype(np.uint16),
        )

    def followed_by(self, other: Segment) -> Segment:
        terms = np.concatenate([self.terms, other.terms])
        order = np.argsort(terms, kind="stable")
        return Segment(
            ids=np.concatenate([self.ids, other.ids]),
            vectors=np.concatenate([self.vectors, other.vectors]),
            norms=np.concatenate([self.norms, other.norms]),
            lengths=np.concatenate([self.lengths, other.lengths]),
            terms=terms[order],
            rows=np.concatenate([self.rows, other.rows + len(self)]).astype(np.uint16)[order],
            counts=np.concatenate([self.counts, other.counts])[order],
        )

    def cosines(self, unit_vector: NDArray[np.float32]) -> NDArray[np.float32]:
        blocks = (self.vectors[start : start + CACHED_ROWS] for start in range(0, len(self), CACHED_ROWS))
        return np.concatenate([block.astype(np.float32) @ unit_vector for block in blocks]) / self.norms

    def postings(self, terms: NDArray[np.uint32]) -> list[slice]:
        """Where each term's postings lie in `rows` and `counts`."""
        starts, ends = np.searchsorted(self.terms, terms, "left"), np.searchsorted(self.terms, terms, "right")
        return [slice(start, end) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def appended(segments: Sequence[Segment], last: Segment) -> tuple[Segment, ...]:
    """Merges neighbours of like size, so that many small additions leave few segments."""
    kept = list(segments)
    while kept and len(kept[-1]) <= 2 * len(last) and len(kept[-1]) + len(last) <= MAX_ROWS:
        last = kept.pop().followed_by(last)
    return (*kept, last)
