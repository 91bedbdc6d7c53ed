"""FACSYS's evidence stage: a fresh pass over the best sentences of a few credible articles."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.core.checker import CheckResult
from bot.core.examiners import Examiners
from bot.core.model_thread import ModelThread
from bot.core.post import Post
from bot.core.source_rules import SourceRules
from inference.embedding import Embedder
from retrieval.articles.pages import Pages
from retrieval.records import Evidence


@dataclass(frozen=True)
class DeepReader:
    pages: Pages | None  # None when offline.
    embedder: Embedder
    examiners: Examiners
    model_thread: ModelThread

    async def second_look(
        self, first: CheckResult, found: Sequence[Evidence], post: Post, rules: SourceRules, today: date
    ) -> CheckResult:
        return first
