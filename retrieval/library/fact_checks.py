"""Writing fact-checks: what is new, what has changed, and which summaries give way."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from sqlalchemy import Connection, Engine, Row
from sqlmodel import col, select

from retrieval.library.cleaning import cleaned
from retrieval.library.entries import Entries, indexed_text
from retrieval.library.keys import fact_check_key, page_key
from retrieval.library.report import Report
from retrieval.library.sql import upsert, writing
from retrieval.library.tables import FactCheckRow
from retrieval.records import FactCheck

BATCH_RECORDS = 256  # One transaction, and the most that an interruption can undo.
FIELDS = tuple(field.name for field in fields(FactCheck))
# Sources differ in detail. One that lacks these does not erase what another gave.
DETAILS = ("title", "description", "published", "claimant")


def fact_check_of(row: Row[Any]) -> FactCheck:
    return FactCheck(**{name: getattr(row, name) for name in FIELDS})


@dataclass
class _Changes:
    added: dict[str, FactCheck] = field(default_factory=dict)
    updated: dict[str, FactCheck] = field(default_factory=dict)
    reworded: set[str] = field(default_factory=set)
    texts_to_index: dict[str, str] = field(default_factory=dict)
    replaced_summaries: set[str] = field(default_factory=set)


class FactCheckWriter:
    def __init__(self, engine: Engine, entries: Entries) -> None:
        self._engine = engine
        self._entries = entries

    def add(self, fact_checks: Iterable[FactCheck], report: Report) -> None:
        for batch in _batches(_distinct(fact_checks, report)):
            with self._engine.connect() as connection:
                changes = self._compare(connection, batch)
            if changes != _Changes():
                changes = self._write(batch, changes)
            report.added += len(changes.added)
            report.updated += len(changes.updated)
            report.unchanged += len(batch) - len(changes.added) - len(changes.updated)

    def _write(self, batch: Mapping[str, FactCheck], expected: _Changes) -> _Changes:
        # Embedding is the slow part, so it comes before the lock. Another writer may get in meanwhile.
        encoded = self._entries.encode(expected.texts_to_index.values())
        with writing(self._engine) as connection:
            changes = self._compare(connection, batch)
            encoded |= self._entries.encode(text for text in changes.texts_to_index.values() if text not in encoded)
            self._entries.delete_records(connection, col(FactCheckRow.key).in_(changes.replaced_summaries))
            self._entries.discard(connection, changes.reworded)
            rows = [
                {"key": key, "page_key": page_key(record.url)} | {name: getattr(record, name) for name in FIELDS}
                for key, record in (changes.added | changes.updated).items()
            ]
            upsert(connection, FactCheckRow, rows)
            self._entries.store(connection, {key: encoded[text] for key, text in changes.texts_to_index.items()})
        return changes

    def _compare(self, connection: Connection, batch: Mapping[str, FactCheck]) -> _Changes:
        pages = {key: page_key(record.url) for key, record in batch.items() if record.url}
        query = select(FactCheckRow).where(
            col(FactCheckRow.key).in_(batch) | col(FactCheckRow.page_key).in_(pages.values())
        )
        stored = {row.key: row for row in connection.execute(query)}
        real_pages = {row.page_key for row in stored.values() if not row.is_summary}
        real_pages |= {page for key, page in pages.items() if not batch[key].is_summary}
        indexed = self._entries.present(connection, batch)
        changes = _Changes()
        changes.replaced_summaries = {
            key for key, row in stored.items() if row.is_summary and row.page_key in real_pages
        }
        for key, record in batch.items():
            if record.is_summary and pages.get(key) in real_pages:
                continue
            if key not in stored or key in changes.replaced_summaries:
                changes.added[key] = record
            elif (record := _completed(record, old := fact_check_of(stored[key]))) != old:
                changes.updated[key] = record
                if (record.claim, record.title) != (old.claim, old.title):
                    changes.reworded.add(key)
            if key not in indexed or key in changes.added or key in changes.reworded:
                changes.texts_to_index[key] = indexed_text(record.claim, record.title)
        return changes


def _batches(records: Iterable[tuple[str, FactCheck]]) -> Iterator[dict[str, FactCheck]]:
    batch: dict[str, FactCheck] = {}
    try:
        for key, record in records:
            batch[key] = record
            if len(batch) == BATCH_RECORDS:
                yield batch
                batch = {}
    except Exception:
        # What was read before the source broke is still good.
        yield batch
        raise
    yield batch


def _completed(new: FactCheck, old: FactCheck) -> FactCheck:
    return replace(new, **{name: getattr(old, name) for name in DETAILS if not getattr(new, name)})


def _distinct(fact_checks: Iterable[FactCheck], report: Report) -> Iterator[tuple[str, FactCheck]]:
    """The first of equal records wins. Otherwise every import of one file would rewrite them in turn."""
    seen: set[str] = set()
    for fact_check in map(cleaned, fact_checks):
        key = fact_check_key(fact_check)
        if not fact_check.claim:
            report.skip("no claim", fact_check.url)
        elif key in seen:
            report.skip("same link and claim as an earlier record", fact_check.url or fact_check.claim)
        else:
            seen.add(key)
            yield key, fact_check
