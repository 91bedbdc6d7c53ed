"""A second entry for each fact-check that is not in English, whose meaning the English embedder cannot read."""

import threading
from collections.abc import Sequence

from sqlalchemy import Connection, Engine, Row, select
from sqlmodel import col

from retrieval.languages import ENGLISH, language_of
from retrieval.library.entries import Entries, indexed_text
from retrieval.library.sql import upsert, writing
from retrieval.library.tables import CounterRow, EntryRow, FactCheckRow

BATCH_RECORDS = 512


def index_foreign(engine: Engine, english: Entries, foreign: Entries, stop: threading.Event | None = None) -> None:
    """Goes through the English entries that are new since it last ran. With none to embed, it loads no model."""
    bookmark = f"read for {foreign.embedder.name}"
    while not (stop and stop.is_set()):
        with engine.connect() as connection:
            after = connection.scalar(select(col(CounterRow.value)).where(col(CounterRow.name) == bookmark)) or 0
            rows = _entered_after(connection, english, after)
        if not rows:
            return
        texts = {row.id: indexed_text(row.claim, row.title) for row in rows if language_of(row.claim) != ENGLISH}
        encoded = foreign.encode(texts.values())
        with writing(engine) if texts else engine.begin() as connection:
            if texts:
                # Asked again, because another writer may have indexed or reworded some of them meanwhile.
                ids = {row.key: row.id for row in _entered_after(connection, english, after) if row.id in texts}
                missing = ids.keys() - foreign.present(connection, ids)
                foreign.store(connection, {key: encoded[texts[ids[key]]] for key in missing})
            upsert(connection, CounterRow, [{"name": bookmark, "value": rows[-1].id}])


def _entered_after(connection: Connection, entries: Entries, after: int) -> Sequence[Row[int, str, str, str]]:
    entry_id, key = col(EntryRow.id), col(FactCheckRow.key)
    query = select(entry_id, key, col(FactCheckRow.claim), col(FactCheckRow.title))
    query = query.join(FactCheckRow, key == EntryRow.record_key).where(entries.are_ours, entry_id > after)
    return connection.execute(query.order_by(entry_id).limit(BATCH_RECORDS)).all()
