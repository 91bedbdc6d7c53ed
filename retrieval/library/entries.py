"""Making and storing the entries that search reads."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, and_, delete, insert
from sqlmodel import col, select

from retrieval.library.sql import LAST_ENTRY_ID, in_batches, upsert
from retrieval.library.tables import CounterRow, EntryRow, FactCheckRow, PassageRow
from retrieval.library.words import terms

# Layout 1: the vector is a signed byte a dimension, the words are little-endian CRC-32s of stems.
# Raise it when that, words.py or the indexed text changes; `Library.reindex` then makes the new entries.
LAYOUT = 1

Shelf = type[FactCheckRow] | type[PassageRow]


class Embeds(Protocol):
    name: str

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]: ...


class Encoded(NamedTuple):
    vector: bytes
    words: bytes


def indexed_text(text: str, title: str) -> str:
    return f"{text} {title}" if title and title != text else text


def last_entry_id(connection: Connection) -> int:
    return connection.scalar(select(CounterRow.value).where(CounterRow.name == LAST_ENTRY_ID)) or 0


class Entries:
    """The entries of one shelf that one embedder made. Its changes belong inside `writing`."""

    def __init__(self, shelf: Shelf, embedder: Embeds) -> None:
        self.shelf = shelf
        self.embedder = embedder
        self._origin = {"shelf": shelf.__tablename__, "embedder": embedder.name, "layout": LAYOUT}
        self.are_ours: ColumnElement[bool] = and_(
            *(getattr(EntryRow, column) == value for column, value in self._origin.items())
        )

    def encode(self, texts: Iterable[str]) -> dict[str, Encoded]:
        distinct = list(dict.fromkeys(texts))
        if not distinct:
            return {}
        vectors = self.embedder.embed(distinct)
        # Only the direction matters, so each vector uses the whole range of a byte.
        narrow = np.rint(vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True))).astype(np.int8)
        return {text: Encoded(row.tobytes(), terms(text).tobytes()) for text, row in zip(distinct, narrow, strict=True)}

    def present(self, connection: Connection, keys: Collection[str]) -> set[str]:
        ours = select(EntryRow.record_key).where(self.are_ours)
        queries = (ours.where(col(EntryRow.record_key).in_(some)) for some in in_batches(keys))
        return {key for query in queries for key in connection.scalars(query)}

    def store(self, connection: Connection, encoded: Mapping[str, Encoded]) -> None:
        if encoded:
            last = last_entry_id(connection)
            rows = [
                {"id": entry_id, "record_key": key, **self._origin, **entry._asdict()}
                for entry_id, (key, entry) in enumerate(encoded.items(), last + 1)
            ]
            connection.execute(insert(EntryRow), rows)
            upsert(connection, CounterRow, [{"name": LAST_ENTRY_ID, "value": last + len(rows)}])

    def discard(self, connection: Connection, keys: Collection[str]) -> None:
        """Every embedder's entries go, since all of them describe a text that is gone."""
        on_shelf = col(EntryRow.shelf) == self.shelf.__tablename__
        for some in in_batches(keys):
            connection.execute(delete(EntryRow).where(on_shelf, col(EntryRow.record_key).in_(some)))

    def delete_records(self, connection: Connection, condition: ColumnElement[bool]) -> int:
        keys = connection.scalars(select(self.shelf.key).where(condition)).all()
        self.discard(connection, keys)
        connection.execute(delete(self.shelf).where(condition))
        return len(keys)
