"""Which model may judge a claim, by its language."""

import asyncio
from collections.abc import Sequence

from bot.core.checker import CheckResult, Examined, Link
from bot.core.examiner import Examiner
from bot.core.finding import unread
from bot.core.notes import Note
from bot.core.source_rules import SourceRules
from inference.labels import Stance
from inference.multilingual.models import MultilingualModels
from inference.see.encoder import item_text
from retrieval.languages import ENGLISH, is_foreign, language_of
from retrieval.matching.post import Post, read_post
from retrieval.multilingual.across import needs_other_models
from retrieval.records import Evidence
from retrieval.sources.addresses import address_of

MAX_LISTED = 5
MIN_SENTENCE_CHARS = 20  # In an English post, a shorter foreign one is likely a name.
PATIENCE_S = 20.0


class Examiners:
    def __init__(self, english: Examiner, models: MultilingualModels) -> None:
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
        if len(readable) == len(queue):
            return await self._english.examine(claim, queue, rules)
        if not readable:
            return _listing(claim, queue)
        result = await self._english.examine(claim, readable, rules)
        return result.but(examined=_in_place(result.examined, queue, readable), available=len(queue))


def _is_partly_foreign(text: str) -> bool:
    post = read_post(text)
    sentences = (Post((part,)) for part in post.sentences if len(part) >= MIN_SENTENCE_CHARS)
    return any(map(needs_other_models, [post, *sentences]))


def _in_place(read: Sequence[Examined], queue: Sequence[Evidence], readable: Sequence[Evidence]) -> list[Examined]:
    """The queue up to the stop. An item in another language is in it, as settling nothing."""
    left, examined = list(read), []
    for item in queue:
        if left:
            examined.append(left.pop(0) if item in readable else _passed_over(item))
    return examined


def _passed_over(item: Evidence) -> Examined:
    site = address_of(item.url).host
    return Examined(title=item.title, url=item.url, stance=Stance.NEUTRAL, site=site, storable=item.storable)


def _listing(claim: str, queue: Sequence[Evidence]) -> CheckResult:
    listed = [Link(title=item.title, url=item.url) for item in queue[:MAX_LISTED]]
    return unread(claim).but(available=len(queue), listed=listed).noting(Note.OTHER_LANGUAGE)
