"""Reading a fact-checker's RSS or Atom feed. It only says where to look: ratings come from the pages' markup."""

import io
from collections.abc import Iterator
from urllib.parse import urljoin

import feedparser
from lxml import etree

from retrieval.library.cleaning import clean_text
from retrieval.library.importing.claim_review import claim_reviews, review_fields
from retrieval.library.importing.fields import RawRecord, checked_records
from retrieval.library.importing.json_ld import json_ld_in
from retrieval.library.library import Library
from retrieval.library.report import LibraryError, Report
from retrieval.library.syncing.download import Downloader, Limits, UnavailableError, is_same_site
from retrieval.library.syncing.visits import last_visit, record_visit

FEED_LIMITS = Limits(megabytes=10, seconds=60)
PAGE_LIMITS = Limits(megabytes=5, seconds=30)
MAX_PAGES = 100
MAX_FAILED_PAGES = 3  # After these the site is taken to be down, or to want fewer requests.


def sync_news_feed(library: Library, downloader: Downloader, url: str, report: Report, pause_seconds: float) -> None:
    with downloader.open(url, url, FEED_LIMITS, last_visit(library.engine, url)) as download:
        if download.is_unchanged:
            return
        headers = {"content-location": download.url, "content-type": "application/xml"}
        feed = feedparser.parse(io.BytesIO(b"".join(download.chunks)), response_headers=headers)
    if not feed.get("version"):
        raise LibraryError("it is not an RSS or Atom feed")
    failures: list[str] = []
    for entry in feed.entries[:MAX_PAGES]:
        # Indexing the plain dict avoids feedparser's deprecated fallback from one date to the other.
        link, edition = clean_text(entry.get("link", "")), clean_text(dict(entry).get("updated", ""))
        visit = last_visit(library.engine, link)
        if not link or (visit and visit.last_modified == edition):
            continue
        downloader.pause(pause_seconds)
        try:
            records = _read_page(downloader, link, url, entry.get("title", ""), report)
            library.add(checked_records(records, report), report)
        except UnavailableError as error:
            report.skip(f"page not read: {error}", link)
        except LibraryError as error:
            failures.append(f"{link}: {error}")
            if len(failures) == MAX_FAILED_PAGES:
                break
            continue
        record_visit(library.engine, link, last_modified=edition)
    if failures:
        raise LibraryError(f"some pages are left for the next sync, such as {failures[0]}")
    record_visit(library.engine, url, download.etag, download.last_modified)


def _read_page(downloader: Downloader, link: str, feed_url: str, headline: str, report: Report) -> list[RawRecord]:
    with downloader.open(link, feed_url, PAGE_LIMITS) as page:
        html = _as_utf8(b"".join(page.chunks), page.encoding)
    records = []
    for review in claim_reviews(list(_json_ld(html))):
        fields = review_fields(review)
        try:
            fields["url"] = urljoin(page.url, fields["url"])
        except ValueError:
            fields["url"] = page.url
        # A site speaks only for itself: it must not be able to rewrite another publisher's rating.
        if is_same_site(fields["url"], feed_url):
            is_this_page = fields["url"] in (link, page.url)
            records.append(RawRecord(link, fields | {"title": fields["title"] or (headline if is_this_page else "")}))
    if not records:
        report.skip("the page has no ClaimReview markup of its own", link)
    return records


def _as_utf8(body: bytes, encoding: str) -> bytes:
    try:
        return body.decode(encoding, errors="replace").encode()
    except LookupError, UnicodeError:  # Python has codecs, such as hex, in which no page is written.
        return body


def _json_ld(html: bytes) -> Iterator[object]:
    root = etree.fromstring(html, etree.HTMLParser(encoding="utf-8")) if html.strip() else None
    return iter(()) if root is None else json_ld_in(root)
