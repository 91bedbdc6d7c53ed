"""One shelf's entries in memory, kept level with SQL."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Engine, Row, select
from sqlmodel import col

from retrieval.library.cleaning import clean_text
from retrieval.library.entries import Entries, last_entry_id
from retrieval.library.ranking import rank
from retrieval.library.segment import MAX_ROWS, Segment, appended
from retrieval.library.tables import EntryRow
from retrieval.library.words import terms

MAX_QUERY_CHARACTERS = 4000
MAX_RESULTS = 1000


class Hit(NamedTuple):
    row: Row[Any]
    score: float
    cosine: float


class Index:
    def __init__(self, engine: Engine, entries: Entries) -> None:
        self._engine = engine
        self._entries = entries
        self._lock = threading.Lock()
        self._segments: tuple[Segment, ...] = ()
        self._last_id = 0
        self._deleted: frozenset[int] = frozenset()

    def catch_up(self) -> tuple[Segment, ...]:
        """Reads the entries that any process has added since the last call: usually none, in one small query."""
        with self._lock, self._engine.connect() as connection:
            newest = last_entry_id(connection)
            entry_id = col(EntryRow.id)
            while self._last_id < newest:
                end = min(newest, self._last_id + MAX_ROWS)
                query = select(entry_id, col(EntryRow.vector), col(EntryRow.words)).order_by(entry_id)
                rows = connection.execute(query.where(self._entries.are_ours, entry_id.between(self._last_id + 1, end)))
                if columns := list(zip(*rows.all(), strict=True)):
                    self._segments = appended(self._segments, Segment.of(*columns))
                self._last_id = end
            return self._segments

    def search(
        self,
        text: str,
        limit: int,
        embed: Callable[[str], NDArray[np.float32]],
        min_cosine: float = -1,
        *,
        by_words: bool = True,
    ) -> list[Hit]:
        text = clean_text(text[:MAX_QUERY_CHARACTERS])
        if not text or limit < 1 or not (segments := self.catch_up()):
            return []
        ids, scores, cosines = rank(segments, terms(text if by_words else ""), embed(text))
        is_eligible = cosines >= min_cosine
        # Deletions are not announced: an entry is found to be gone when its record is asked for.
        while True:
            places = np.flatnonzero(is_eligible & ~np.isin(ids, list(self._deleted)))
            if len(places) > (count := min(limit, MAX_RESULTS)):
                places = places[np.argpartition(-scores[places], count)[:count]]
            best = {int(ids[place]): place for place in sorted(places, key=lambda place: (-scores[place], place))}
            rows = self._records(list(best))
            if len(rows) == len(best):
                return [Hit(rows[entry], float(scores[at]), float(cosines[at])) for entry, at in best.items()]
            with self._lock:
                self._deleted |= best.keys() - rows.keys()

    def _records(self, ids: list[int]) -> dict[int, Row[Any]]:
        shelf, entry_id = self._entries.shelf, col(EntryRow.id)
        query = select(entry_id, shelf).join(shelf, col(shelf.key) == EntryRow.record_key).where(entry_id.in_(ids))
        with self._engine.connect() as connection:
            return {row.id: row for row in connection.execute(query)}
