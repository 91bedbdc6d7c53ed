"""Entries for records that were stored under another embedder or layout."""

from collections.abc import Iterator

from sqlalchemy import Connection, Engine, exists, select
from sqlmodel import col

from retrieval.library.entries import Entries, indexed_text
from retrieval.library.sql import writing
from retrieval.library.tables import EntryRow, FactCheckRow, PassageRow

BATCH_RECORDS = 256


def unindexed_texts(connection: Connection, entries: Entries, after_key: str = "") -> dict[str, str]:
    """The next batch, in key order."""
    key = col(entries.shelf.key)
    text = col(FactCheckRow.claim if entries.shelf is FactCheckRow else PassageRow.text)
    has_entry = exists().where(entries.are_ours, col(EntryRow.record_key) == key)
    query = select(key, text, col(entries.shelf.title)).where(key > after_key, ~has_entry).order_by(key)
    return {row[0]: indexed_text(row[1], row[2]) for row in connection.execute(query.limit(BATCH_RECORDS))}


def reindex(engine: Engine, entries: Entries) -> Iterator[int]:
    """Yields the size of each batch once it is stored."""
    after_key = ""
    while True:
        with engine.connect() as connection:
            texts = unindexed_texts(connection, entries, after_key)
        if not texts:
            return
        encoded = entries.encode(texts.values())
        with writing(engine) as connection:
            # Asked again, because another writer may have indexed or changed some of them meanwhile.
            current = unindexed_texts(connection, entries, after_key)
            ready = {key: encoded[text] for key, text in current.items() if text in encoded}
            entries.store(connection, ready)
        after_key = list(texts)[-1]
        yield len(ready)
