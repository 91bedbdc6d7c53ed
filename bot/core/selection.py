"""Which sentences of a post get checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from inference.claim_spotter import ClaimSpotter
from retrieval.matching.padding import strip_padding
from retrieval.matching.statement import as_statement
from retrieval.posts.sentences import sentences_of

MAX_CLAIMS = 3
MIN_CLAIM_CHARS = 8


@dataclass(frozen=True)
class Selection:
    claims: Sequence[str]  # In the post's order.
    left_out: int = 0  # Further claims, past the limit.


def candidates_in(text: str) -> list[str]:
    """Each sentence as a statement, without "URGENT:" before it or "share this" after it."""
    statements = (as_statement(strip_padding(sentence)) for sentence in sentences_of(text))
    return list(dict.fromkeys(statement for statement in statements if len(statement) >= MIN_CLAIM_CHARS))


def select_claims(text: str, spotter: ClaimSpotter) -> Selection:
    sentences = candidates_in(text)
    scores = spotter.scores(sentences)
    ranked = [int(index) for index in (-scores).argsort(kind="stable") if scores[index] > 0]
    return Selection([sentences[index] for index in sorted(ranked[:MAX_CLAIMS])], len(ranked[MAX_CLAIMS:]))
