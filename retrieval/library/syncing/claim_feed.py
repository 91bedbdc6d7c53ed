"""Reading a ClaimReview feed, such as the one from Data Commons, as it downloads."""

import codecs
from collections.abc import Iterable, Iterator

from retrieval.library.importing.claim_review import records_in
from retrieval.library.importing.fields import RawRecord, checked_records
from retrieval.library.importing.json_stream import json_elements
from retrieval.library.library import Library
from retrieval.library.report import LibraryError, Report
from retrieval.library.syncing.download import Downloader, Limits
from retrieval.library.syncing.visits import last_visit, record_visit

FEED_LIMITS = Limits(megabytes=2000, seconds=3 * 3600)  # The time includes embedding.


def sync_claim_feed(library: Library, downloader: Downloader, url: str, report: Report) -> None:
    with downloader.open(url, url, FEED_LIMITS, last_visit(library.engine, url)) as download:
        if download.is_unchanged:
            return
        accepted_before = report.accepted
        text = codecs.iterdecode(download.chunks, "utf-8-sig", errors="replace")
        records = _linked(records_in(json_elements(text), report), downloader, report)
        library.add(checked_records(records, report), report)
        if report.accepted == accepted_before:
            raise LibraryError("it holds no fact-checks")
    record_visit(library.engine, url, download.etag, download.last_modified)


def _linked(records: Iterable[RawRecord], downloader: Downloader, report: Report) -> Iterator[RawRecord]:
    """A stranger's rating is worth nothing without a page that people can open."""
    for record in records:
        downloader.pause()
        if record.fields.get("url"):
            yield record
        else:
            report.skip("no link", record.place)
