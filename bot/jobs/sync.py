"""Keeps the library and the source ratings up to date."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.background import BackgroundScheduler

from bot.settings import Settings
from retrieval.library.library import Library
from retrieval.library.syncing.sync import (
    DATA_COMMONS_FEED_URL,
    FACT_CHECKER_RSS_URLS,
    SyncReport,
    last_finished_sync,
    sync_library,
)
from retrieval.sources import sync as source_lists

log = logging.getLogger(__name__)


def sync_everything(settings: Settings, library: Library, stop: threading.Event | None = None) -> SyncReport:
    """Blocks. The small source lists come first, as the first library sync takes minutes."""
    lists = asyncio.run(
        source_lists.sync(
            library.engine,
            cred1_url=settings.cred1_url or source_lists.CRED1_URL,
            ifcn_url=settings.ifcn_url or source_lists.IFCN_URL,
        )
    )
    rss_urls = FACT_CHECKER_RSS_URLS if settings.rss_urls is None else settings.rss_urls
    report = sync_library(library, settings.feed_url or DATA_COMMONS_FEED_URL, rss_urls, stop)
    report.failures.update({synced.name: synced.problem for synced in lists if synced.problem})
    return report


@contextmanager
def syncing_in_background(settings: Settings, library: Library) -> Iterator[None]:
    """Starts at once if no sync has finished within the interval, so that a restart neither skips nor repeats one."""
    if settings.offline or not settings.sync_hours:
        yield
        return
    stop, now, interval = threading.Event(), datetime.now(UTC), timedelta(hours=settings.sync_hours)
    last = last_finished_sync(library)
    scheduler = BackgroundScheduler(timezone=UTC)
    scheduler.add_job(
        lambda: log.info("Library sync: %s", sync_everything(settings, library, stop)),
        "interval",
        seconds=interval.total_seconds(),
        next_run_time=max(now, last + interval) if last else now,
        misfire_grace_time=None,
        coalesce=True,
    )
    scheduler.start()
    try:
        yield
    finally:
        stop.set()
        scheduler.shutdown()
