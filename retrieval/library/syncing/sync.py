"""One pass over every source."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

import httpx

from retrieval.library.library import Library
from retrieval.library.report import LibraryError, Report
from retrieval.library.syncing.claim_feed import sync_claim_feed
from retrieval.library.syncing.download import Downloader, StoppedError
from retrieval.library.syncing.news_feed import sync_news_feed
from retrieval.library.syncing.visits import last_visit, milestone, record_milestone

DATA_COMMONS_FEED_URL = "https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json"
FACT_CHECKER_RSS_URLS = (
    "https://www.snopes.com/feed/",
    "https://www.politifact.com/rss/factchecks/",
    "https://www.factcheck.org/feed/",
    "https://fullfact.org/feed/",
    "https://leadstories.com/atom.xml",
)
USER_AGENT = "factstop (fact-check library sync)"
PAGE_PAUSE_SECONDS = 0.5
FINISHED, COMPLETE = "sync_finished", "sync_complete"

logger = logging.getLogger(__name__)


@dataclass
class SyncReport:
    records: Report = field(default_factory=Report)
    failures: dict[str, str] = field(default_factory=dict)  # The cause, by the source's URL.
    was_stopped: bool = False

    @property
    def is_complete(self) -> bool:
        return not self.failures and not self.was_stopped

    def __str__(self) -> str:
        lines = [str(self.records), *(f"Could not sync {url}: {cause}" for url, cause in self.failures.items())]
        return "\n".join(lines + ["Stopped early. The next sync goes on from here."] * self.was_stopped)


def sync_library(
    library: Library,
    feed_url: str | None,
    rss_urls: Sequence[str],
    stop: threading.Event | None = None,
    *,
    user_agent: str = USER_AGENT,
    page_pause_seconds: float = PAGE_PAUSE_SECONDS,
) -> SyncReport:
    """Blocks, for minutes the first time. A source that fails is named in the report and tried again next time."""
    report, stop = SyncReport(), stop or threading.Event()
    sources: list[tuple[str, Callable[[Library, Downloader, str, Report], None]]] = []
    if feed_url:
        sources.append((feed_url, sync_claim_feed))
    sources += [(url, partial(sync_news_feed, pause_seconds=page_pause_seconds)) for url in rss_urls]
    is_first = not last_finished_sync(library) or (feed_url and not last_visit(library.engine, feed_url))
    with library.loading() if is_first else nullcontext(), httpx.Client(headers={"User-Agent": user_agent}) as client:
        library.reindex(stop)
        for url, read in sources:
            try:
                read(library, Downloader(client, stop), url, report.records)
            except StoppedError:
                break
            except LibraryError as error:
                report.failures[url] = str(error)
            except Exception as error:
                # Whatever one stranger's feed provokes in a parser, the other sources still get their turn.
                logger.exception("Syncing %s failed", url)
                report.failures[url] = f"unexpected {type(error).__name__}; see the log"
        library.index_other_languages(stop)
        report.was_stopped = stop.is_set()
        if not report.was_stopped:
            record_milestone(library.engine, FINISHED)
        if report.is_complete:
            record_milestone(library.engine, COMPLETE)
    return report


def last_complete_sync(library: Library) -> datetime | None:
    """When every source was last read without a failure."""
    return milestone(library.engine, COMPLETE)


def last_finished_sync(library: Library) -> datetime | None:
    """When a sync last ran to its end, failures or not. Schedule by this: one dead feed keeps the other time old."""
    return milestone(library.engine, FINISHED)
