"""Which sentences of a post get checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.model_thread import ModelThread
from bot.core.notes import Note
from bot.core.post import Post
from inference.claim_spotter import ClaimSpotter
from inference.embedding import Embedder
from inference.runtime import Runtime
from retrieval.matching.moment import is_danger_warning
from retrieval.posts.candidates import candidates_in

MAX_CLAIMS = 3
MIN_CLAIM_CHARS = 8


@dataclass(frozen=True)
class Selection:
    claims: Sequence[str]  # In the post's order.
    left_out: int = 0  # Other sentences that say anything. The spotter misses "They kill you", so all count.
    notes: Sequence[Note] = ()


class Selector:
    def __init__(self, embedder: Embedder, runtime: Runtime, model_thread: ModelThread) -> None:
        self._spotter = ClaimSpotter(embedder)
        self._model_thread = model_thread

    async def select(self, post: Post) -> Selection:
        return await self._model_thread.run(select_claims, post.text, self._spotter)


def select_claims(text: str, spotter: ClaimSpotter) -> Selection:
    sentences = candidates_in(text)
    scores = dict(zip(sentences, spotter.scores(sentences).tolist(), strict=True))
    claims = [s for s in sentences if len(s) >= MIN_CLAIM_CHARS and (scores[s] > 0 or is_danger_warning(s))]
    best = sorted(claims, key=scores.__getitem__, reverse=True)[:MAX_CLAIMS]
    return Selection([claim for claim in claims if claim in best], len(sentences) - len(best))
