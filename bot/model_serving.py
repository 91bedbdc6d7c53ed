"""What runs wherever the models are: the pipeline, and the jobs that need a model."""

import asyncio
import logging
import math
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC
from functools import partial

from apscheduler.triggers.cron import CronTrigger
from apscheduler.triggers.interval import IntervalTrigger

from bot.core.earlier_replies import look_back
from bot.core.pipeline import Pipeline
from bot.core.waiting import PASSING_FAULTS, every, in_background, patiently
from bot.jobs.schedule import Job, scheduled
from bot.jobs.sync import sync_if_due
from bot.model_wiring import ModelParts
from bot.operations.signals import stop_on_signal
from bot.operations.watchdog import LOOK_EVERY_S
from bot.queue.transport import try_redis
from bot.queue.worker import Worker

RETRAIN_HOUR = 3
SYNC_DUE_EVERY_S = 300

log = logging.getLogger(__name__)


@asynccontextmanager
async def running_models(parts: ModelParts, stop_jobs: threading.Event) -> AsyncIterator[Pipeline]:
    """The event loop goes on while they load."""
    await _once_database_answers(parts.load)
    async with parts.pipeline() as pipeline:
        await _once_database_answers(pipeline.catch_up)
        log.info("Models are loaded (%s)", parts.runtime)
        async with (
            scheduled(parts.engine, _jobs(parts, pipeline), stop_jobs),
            in_background(every(LOOK_EVERY_S, parts.search_watch.save)),
        ):
            yield pipeline


async def _once_database_answers(step: Callable[[], None]) -> None:
    """An outage in the middle of the start is no reason to load the models again."""
    try:
        await asyncio.to_thread(step)
    except PASSING_FAULTS:
        log.warning("The database is away. The start goes on once it is back.")
        await patiently(partial(asyncio.to_thread, step), math.inf)


def _jobs(parts: ModelParts, pipeline: Pipeline) -> list[Job]:
    settings, corrections = parts.settings, pipeline.recaller.corrections

    def reopen(stop: threading.Event) -> None:
        corrections.disputes.read_new_fact_checks(pipeline.today(), stop)

    def find_rewordings(stop: threading.Event) -> None:
        look_back(parts.engine, corrections, pipeline.today(), stop)

    jobs = [
        Job("retrain", CronTrigger(hour=RETRAIN_HOUR, timezone=UTC), partial(_retrain, parts)),
        Job("reopen", IntervalTrigger(seconds=SYNC_DUE_EVERY_S), reopen),
        Job("look back", IntervalTrigger(minutes=1), find_rewordings),
    ]
    if settings.sync_hours and not settings.offline:
        trigger = IntervalTrigger(seconds=min(SYNC_DUE_EVERY_S, settings.sync_hours * 3600))
        jobs.append(Job("sync", trigger, partial(sync_if_due, settings, parts.library)))
    return jobs


def _retrain(parts: ModelParts, stop: threading.Event) -> None:
    # Here, as the training code would add seconds to every start.
    from bot.learning.retraining import retrain_if_due

    log.info("Retraining: %s", retrain_if_due(parts.engine, parts.examiner, stop))


async def work(parts: ModelParts, redis_url: str) -> None:
    """`factstop worker`. Runs until SIGINT or SIGTERM."""
    await try_redis(redis_url)
    worker, stop_jobs = Worker(redis_url, parts.settings.worker_checks), threading.Event()
    async with running_models(parts, stop_jobs) as pipeline:
        await worker.serve(pipeline, stop_on_signal(stop_jobs))
