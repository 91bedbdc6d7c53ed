"""The three sets of messages, each in a part for development and a part to report."""

import random
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from pathlib import Path

from sqlalchemy import Engine
from sqlmodel import col, select

from benchmarks.corpora import public
from inference.labels import Verdict
from retrieval.library.fact_checks import fact_check_of
from retrieval.library.tables import FactCheckRow
from retrieval.matching.checked_claim import read_claim
from retrieval.ratings import verdict_of

TRAINED_ON_MESSAGES = 3000
TRUE_CLAIMS = 800


class Kind(StrEnum):
    CHAT = auto()
    TRUE = auto()
    FALSE = auto()


@dataclass(frozen=True)
class Case:
    text: str
    day: date | None = None  # It is checked as of its fact-check's date, as some claims are tied to a moment.
    hidden_urls: frozenset[str] = frozenset()
    is_of_media: bool = False


def read_cases(kind: Kind, data: Path, rewordings: Path, engine: Engine, development: bool) -> list[Case]:
    if kind is Kind.CHAT:
        messages = [Case(row["text"]) for row in public.json_lines(data / "chat" / "sms.jsonl")]
        return messages[:TRAINED_ON_MESSAGES] if development else messages[TRAINED_ON_MESSAGES:]
    with engine.connect() as connection:
        rows = connection.execute(select(FactCheckRow).where(~col(FactCheckRow.is_summary)).order_by(FactCheckRow.key))
        feed = {row.key: fact_check_of(row) for row in rows}
    half = slice(int(not development), None, 2)
    if kind is Kind.TRUE:
        true = [item for item in feed.values() if verdict_of(item.rating) is Verdict.TRUE][half]
        drawn = random.Random(0).sample(true, TRUE_CLAIMS)
        return [Case(item.claim, item.published, frozenset([item.url])) for item in drawn]
    by_start = {key[:8]: item for key, item in feed.items()}
    lines = [line.split(" ", 1) for line in rewordings.read_text("utf-8").splitlines() if not line.startswith("#")]
    reworded = [(text, by_start[key]) for key, text in lines[half]]
    return [Case(text, item.published, is_of_media=read_claim(item).is_of_media) for text, item in reworded]
