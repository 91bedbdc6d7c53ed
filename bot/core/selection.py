"""Which sentences of a post get checked."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.choosing import MAX_CLAIMS, Choice, Method
from bot.core.model_thread import ModelThread
from bot.core.notes import Note
from bot.core.post import Post
from inference.claim_spotter import ClaimSpotter
from inference.embedding import Embedder
from inference.on_demand import DeclinedError, OnDemand
from inference.runtime import Runtime
from inference.summariser import NEEDS_MB, Summariser


@dataclass(frozen=True)
class Selection:
    claims: Sequence[str]  # In the post's order.
    left_out: int = 0  # Other sentences that say anything. The spotter misses "They kill you", so all count.
    notes: Sequence[Note] = ()


class Selector:
    def __init__(
        self, embedder: Embedder, runtime: Runtime, model_thread: ModelThread, method: str = Method.GIST
    ) -> None:
        self._spotter = ClaimSpotter(embedder)
        self._model_thread = model_thread
        self._method = Method(method)
        self.summariser = OnDemand("summaries", lambda: Summariser(runtime), NEEDS_MB)

    async def select(self, post: Post) -> Selection:
        choice = await self._model_thread.run(Choice, post, self._spotter)
        summary, notes = "", []
        if self._method in (Method.P2, Method.P3) and choice.is_article and choice.sentences > MAX_CLAIMS:
            try:
                # Loading may mean a download, which other checks must not wait for.
                summariser = await asyncio.to_thread(self.summariser.get)
                [summary] = await self._model_thread.run(summariser.summarise, [choice.body])
            except DeclinedError:
                notes = [Note.SUMMARY_DECLINED]
        claims = await self._model_thread.run(choice.claims, self._method, summary)
        return Selection(claims, choice.sentences - len(claims), notes)
