"""Looks at what can run out or wear out, and records it for the console and the alerts."""

import logging
import shutil
from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path

from bot.core.errors import logged
from bot.store.access import now
from bot.store.health import HealthStore

LOOK_EVERY_S = 60
LOW_DISK_MB = 500
LONG_WAIT = timedelta(minutes=5)
STALE_AFTER_SYNCS = 12
PAID_PROVIDERS = frozenset({"brave"})

log = logging.getLogger(__name__)


class SearchWatch:
    """The hooks that `WebSearch` takes. Use from one event loop."""

    def __init__(self, health: HealthStore, paid_searches_a_day: int) -> None:
        self._health, self._cap = health, paid_searches_a_day
        self._problems: dict[str, str] = {}

    def on_answer(self, provider: str, problem: str) -> None:
        self._problems[provider] = problem

    async def may_ask(self, provider: str) -> bool:
        if provider not in PAID_PROVIDERS:
            return True
        # What cannot be counted is not spent.
        with logged("Counting a paid search"):
            allowed = await self._health.spend(provider, self._cap)
            spent = f"Today's {self._cap:,} paid searches are spent. FACTSTOP_PAID_SEARCHES_A_DAY sets the cap."
            self._problems[f"{provider} cap"] = "" if allowed else spent
            return allowed
        return False

    async def save(self) -> None:
        if problems := self._problems:
            self._problems = {}
            await _report(self._health, problems)


async def look_at_bot(health: HealthStore, home: Path) -> None:
    free_mb = shutil.disk_usage(home).free // 10**6
    waiting, oldest = await health.open_questions()
    is_stuck = oldest is not None and now() - oldest > LONG_WAIT
    problems = {
        "disk": f"Only {free_mb:,} MB are free for the data folder." if free_mb < LOW_DISK_MB else "",
        "questions": f"{waiting:,} are waiting, some for minutes. Are enough workers running?" if is_stuck else "",
    }
    await _report(health, problems)


async def look_at_library(
    health: HealthStore, finished: datetime | None, complete: datetime | None, interval: timedelta
) -> None:
    """`finished` and `complete` are the last sync, and the last one without a failure."""
    is_stale = finished is not None and (complete is None or now() - complete > STALE_AFTER_SYNCS * interval)
    since = f"since {complete:%Y-%m-%d}" if complete else "yet"
    problem = f"No sync has been complete {since}. `factstop library sync` shows which source fails."
    await _report(health, {"library": problem if is_stale else ""})


async def _report(health: HealthStore, problems: Mapping[str, str]) -> None:
    # Logged first, as a full disk may refuse the row.
    for part, problem in problems.items():
        if problem:
            log.warning("%s: %s", part, problem)
    await health.report(problems)
