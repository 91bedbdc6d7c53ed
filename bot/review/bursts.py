"""Flags that came so close together that they may have been arranged. A viral mistake looks the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

from bot.review.queue import Filters, Kind, Suggestion

MIN_FLAGS = 8
WINDOW = timedelta(minutes=10)
MAX_SHOWN = 3


class Burst(NamedTuple):
    flags: list[Suggestion]  # Oldest first.
    filters: Filters  # They select these flags.


def bursts_in(suggestions: Iterable[Suggestion]) -> list[Burst]:
    """The largest of those from one member, from one chat, or against one claim."""
    flags = sorted((each for each in suggestions if each.kind is Kind.FLAG), key=attrgetter("made_at"))
    found = []
    for shared in ("member", "chat", "key"):
        groups = defaultdict(list)
        for flag in flags:
            groups[getattr(flag, shared)].append(flag)
        for value, group in groups.items():
            for run in _dense_runs(group):
                span = {"kind": Kind.FLAG.value, shared: value, "since": run[0].made_at, "until": run[-1].made_at}
                found.append(Burst(run, Filters.model_validate(span)))
    shown, covered = [], set[Suggestion]()
    for burst in sorted(found, key=lambda burst: -len(burst.flags)):
        if len(set(burst.flags) - covered) >= MIN_FLAGS:
            shown.append(burst)
            covered.update(burst.flags)
    return shown[:MAX_SHOWN]


def _dense_runs(flags: list[Suggestion]) -> Iterator[list[Suggestion]]:
    """Windows that overlap are one run."""
    start = end = 0
    for first, last in enumerate(range(MIN_FLAGS - 1, len(flags))):
        if flags[last].made_at - flags[first].made_at <= WINDOW:
            if first >= end:
                if end:
                    yield flags[start:end]
                start = first
            end = last + 1
    if end:
        yield flags[start:end]
