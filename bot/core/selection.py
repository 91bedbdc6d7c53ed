"""Which sentences of a post get checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from inference.claim_spotter import ClaimSpotter
from retrieval.matching.moment import is_danger_warning
from retrieval.matching.padding import is_courtesy, strip_padding
from retrieval.matching.statement import as_statement
from retrieval.posts.sentences import sentences_of

MAX_CLAIMS = 3
MIN_CLAIM_CHARS = 8


@dataclass(frozen=True)
class Selection:
    claims: Sequence[str]  # In the post's order.
    left_out: int = 0  # Other sentences that say anything. The spotter misses "They kill you", so all count.


def candidates_in(text: str) -> list[str]:
    """Each sentence as a statement, without "URGENT:" before it or "share this" after it."""
    sentences = (sentence for sentence in sentences_of(text) if not is_courtesy(sentence))
    return list(dict.fromkeys(as_statement(strip_padding(sentence)) for sentence in sentences))


def select_claims(text: str, spotter: ClaimSpotter) -> Selection:
    sentences = candidates_in(text)
    scores = dict(zip(sentences, spotter.scores(sentences).tolist(), strict=True))
    claims = [s for s in sentences if len(s) >= MIN_CLAIM_CHARS and (scores[s] > 0 or is_danger_warning(s))]
    best = sorted(claims, key=scores.__getitem__, reverse=True)[:MAX_CLAIMS]
    return Selection([claim for claim in claims if claim in best], len(sentences) - len(best))
