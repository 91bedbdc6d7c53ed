"""Which model may judge a claim, by its language."""

from collections.abc import Sequence

from bot.core.checker import CheckResult
from bot.core.examiner import Examiner
from bot.core.finding import unread
from bot.core.model_thread import ModelThread
from bot.core.notes import Note
from bot.core.source_rules import SourceRules
from inference.runtime import Runtime
from retrieval.matching.post import is_foreign, read_post
from retrieval.records import Evidence


class Examiners:
    def __init__(self, english: Examiner, runtime: Runtime, model_thread: ModelThread) -> None:
        self._english = english
        self.max_items = english.max_items
        self.reads_whole = english.reads_whole

    @property
    def model_version(self) -> str:
        return self._english.model_version

    async def examine(self, claim: str, queue: Sequence[Evidence], rules: SourceRules | None = None) -> CheckResult:
        if is_foreign(read_post(claim).text):
            return unread(claim).but(available=len(queue)).noting(Note.OTHER_LANGUAGE)
        return await self._english.examine(claim, queue, rules)
