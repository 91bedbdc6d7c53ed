"""Which model may judge a claim, by its language."""

import asyncio
from collections.abc import Sequence

from bot.core.checker import CheckResult, Link
from bot.core.examiner import Examiner
from bot.core.finding import unread
from bot.core.model_thread import ModelThread
from bot.core.notes import Note
from bot.core.source_rules import SourceRules
from inference.multilingual.models import MultilingualModels
from inference.see.encoder import item_text
from retrieval.languages import ENGLISH, is_foreign, language_of
from retrieval.matching.post import Post, read_post
from retrieval.multilingual.across import needs_other_models
from retrieval.records import Evidence

MAX_LISTED = 5
PATIENCE_S = 20.0


class Examiners:
    def __init__(self, english: Examiner, models: MultilingualModels, model_thread: ModelThread) -> None:
        self._english = english
        self._models = models
        self.max_items = english.max_items
        self.reads_whole = english.reads_whole

    @property
    def model_version(self) -> str:
        return self._english.model_version

    async def prepare(self, text: str, patience_s: float | None = PATIENCE_S) -> None:
        """Loads the models that this text needs, on a thread of their own. Past `patience_s` they go on loading."""
        if not self._models.loaded and await asyncio.to_thread(_is_partly_foreign, text):
            await asyncio.wait([asyncio.wrap_future(self._models.load())], timeout=patience_s)

    async def examine(self, claim: str, queue: Sequence[Evidence], rules: SourceRules | None = None) -> CheckResult:
        if is_foreign(read_post(claim).text):
            return _listing(claim, queue)
        readable = [item for item in queue if language_of(item_text(item.title, item.snippet)) == ENGLISH]
        if queue and not readable:
            return _listing(claim, queue)
        return await self._english.examine(claim, readable, rules)


def _is_partly_foreign(text: str) -> bool:
    post = read_post(text)
    return needs_other_models(post) or any(needs_other_models(Post((part,))) for part in post.sentences)


def _listing(claim: str, queue: Sequence[Evidence]) -> CheckResult:
    listed = [Link(title=item.title, url=item.url) for item in queue[:MAX_LISTED]]
    return unread(claim).but(available=len(queue), listed=listed).noting(Note.OTHER_LANGUAGE)
