"""Runs jobs on APScheduler, each in one process at a time."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger
from sqlalchemy import Engine

from bot.core.errors import logged
from bot.store.leases import Lease


@dataclass(frozen=True)
class Job:
    """Every process tries it at start and on the trigger, so the work itself must see whether it is due."""

    name: str
    trigger: BaseTrigger
    work: Callable[[threading.Event], object]  # Blocks, and ends soon after the event is set.


@asynccontextmanager
async def scheduled(engine: Engine, jobs: Sequence[Job], stop: threading.Event) -> AsyncIterator[None]:
    def run(job: Job) -> None:
        lease = Lease(engine, f"job {job.name}")
        with logged(f"The {job.name} job"):
            if lease.take():
                with lease.kept():
                    job.work(stop)

    scheduler = BackgroundScheduler(timezone=UTC)
    for job in jobs:
        scheduler.add_job(
            run,
            job.trigger,
            [job],
            name=job.name,
            next_run_time=datetime.now(UTC),
            misfire_grace_time=None,
            coalesce=True,
        )
    scheduler.start()
    try:
        yield
    finally:
        stop.set()
        await asyncio.to_thread(scheduler.shutdown)
