"""Where things go in the two charts, as percentages of the plot, so that text keeps its size at any width."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bot.core.checker import Examined
from bot.store.tables.checks import EvidenceRow
from inference.labels import Verdict

MAX_UNREAD_SHOWN = 8


class Step(NamedTuple):
    number: int
    x: float
    y: float | None  # None if the item was not read, or gave no confidence.
    item: EvidenceRow | Examined | None


class Block(NamedTuple):
    verdict: Verdict
    checks: int
    y: float
    height: float


class Bar(NamedTuple):
    day: date
    x: float
    width: float
    blocks: list[Block]


def steps(read: Sequence[EvidenceRow | Examined], available: int) -> list[Step]:
    count = max(len(read), min(available, MAX_UNREAD_SHOWN))
    items = [*read, *[None] * (count - len(read))]
    return [
        Step(place + 1, round(100 * (place + 0.5) / count, 2), _height(item.confidence if item else None), item)
        for place, item in enumerate(items)
    ]


def bars(days: Mapping[date, Counter[str]]) -> list[Bar]:
    top, slot = tallest(days), 100 / len(days)
    made = []
    for place, (day, verdicts) in enumerate(days.items()):
        blocks, y = [], 100.0
        for verdict in filter(verdicts.get, Verdict):
            y -= (height := 100 * verdicts[verdict] / top)
            blocks.append(Block(verdict, verdicts[verdict], round(y, 2), round(height, 2)))
        made.append(Bar(day, round(slot * (place + 0.15), 2), round(slot * 0.7, 2), blocks))
    return made


def tallest(days: Mapping[date, Counter[str]]) -> int:
    return max(1, *(verdicts.total() for verdicts in days.values()))


def _height(confidence: float | None) -> float | None:
    return None if confidence is None else round(100 * (1 - confidence), 2)
