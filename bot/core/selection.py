"""Which sentences of a post get checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inference.claim_spotter import ClaimSpotter
from retrieval.matching.moment import is_danger_warning
from retrieval.matching.padding import strip_padding
from retrieval.matching.statement import as_statement
from retrieval.posts.sentences import sentences_of

MAX_CLAIMS = 3
MIN_CLAIM_CHARS = 8

# A sentence made of these words alone is a greeting or a plea to share, and can change no claim.
_COURTESY = re.compile(
    r"""(?:\W*\b(?:hi|hey|hello|dear|good|great|morning|afternoon|evening|news|all|everyone|everybody|guys|folks|friends
    |family|thanks|thank|you|love|take|care|stay|safe|have|a|nice|day|cheers|bye|please|pls|share|forward|send|pass|this
    |it|on|to|with|your|wow|omg|fyi|breaking|urgent|interesting|is|that|true(?=\W*\?))\b)+\W*""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Selection:
    claims: Sequence[str]  # In the post's order.
    left_out: int = 0  # Other sentences that say anything. The spotter misses "They kill you", so all count.


def candidates_in(text: str) -> list[str]:
    """Each sentence as a statement, without "URGENT:" before it or "share this" after it."""
    sentences = (sentence for sentence in sentences_of(text) if not _COURTESY.fullmatch(sentence))
    return list(dict.fromkeys(as_statement(strip_padding(sentence)) for sentence in sentences))


def select_claims(text: str, spotter: ClaimSpotter) -> Selection:
    sentences = candidates_in(text)
    scores = dict(zip(sentences, spotter.scores(sentences).tolist(), strict=True))
    claims = [s for s in sentences if len(s) >= MIN_CLAIM_CHARS and (scores[s] > 0 or is_danger_warning(s))]
    best = sorted(claims, key=scores.__getitem__, reverse=True)[:MAX_CLAIMS]
    return Selection([claim for claim in claims if claim in best], len(sentences) - len(best))
