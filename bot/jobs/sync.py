"""Keeps the library and the source ratings up to date."""

import asyncio
import logging
import threading
from datetime import UTC, datetime, timedelta

from bot.operations.watchdog import look_at_library
from bot.settings import Settings
from bot.store.health import HealthStore
from retrieval.library.library import Library
from retrieval.library.syncing.sync import (
    DATA_COMMONS_FEED_URL,
    FACT_CHECKER_RSS_URLS,
    SyncReport,
    last_complete_sync,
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


def sync_if_due(settings: Settings, library: Library, stop: threading.Event) -> None:
    """By the last sync of any process, so that a restart neither skips nor repeats one."""
    interval, last = timedelta(hours=settings.sync_hours), last_finished_sync(library)
    if last is None or datetime.now(UTC) >= last + interval:
        log.info("Library sync: %s", sync_everything(settings, library, stop))
    syncs = last_finished_sync(library), last_complete_sync(library)
    asyncio.run(look_at_library(HealthStore(library.engine), *syncs, interval))
