"""Approved corrections, which answer ahead of fact-checks and the model."""

from datetime import date

from sqlalchemy import Engine

from bot.core.checker import CheckResult
from bot.core.post import Post
from inference.embedding import Embedder
from retrieval.matching.matcher import Matcher


class Corrections:
    def __init__(self, engine: Engine, embedder: Embedder, matcher: Matcher) -> None: ...

    def catch_up(self) -> None: ...

    def overrule(self, recalled: CheckResult, post: Post, today: date) -> CheckResult:
        return recalled
