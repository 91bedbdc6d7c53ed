"""Corrections by meaning. An import loads no model, so they are embedded a few before each check, and stored."""

import threading
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Engine
from sqlmodel import col, select

from bot.core.errors import logged
from bot.store.corrections import batches
from bot.store.tables.review import CorrectionVectorRow
from inference.multilingual.bridge import Bridge
from inference.multilingual.models import MultilingualModels
from retrieval.languages import ENGLISH, language_of
from retrieval.library.entries import Embeds
from retrieval.library.sql import upsert

EMBEDDED_AT_A_TIME = 24
MIN_COSINE = 0.5
STORED_TYPE = np.dtype("<f2")


class CorrectionVectors:
    """Every method blocks and is safe to call from several threads. A mapping is of ids to wordings."""

    def __init__(self, engine: Engine, embedder: Embeds, multilingual: MultilingualModels | None) -> None:
        self._engine, self._embedder, self._multilingual = engine, embedder, multilingual
        self._lock, self._embedding = threading.Lock(), threading.Lock()
        self._vectors: dict[int, bytes] = {}
        self._unstored: dict[int, str] = {}
        self._awaiting_bridge: set[int] = set()
        self._stacked: tuple[list[int], NDArray[np.float32]] | None = None

    @property
    def _bridge(self) -> Embeds | None:
        """It puts other languages in the embedder's space. Only a post in another language has it loaded."""
        return self._multilingual.bridge if self._multilingual and self._multilingual.loaded else None

    def embedder_for(self, text: str) -> Embeds | None:
        return self._embedder if language_of(text) == ENGLISH else self._bridge

    def change(self, new: Mapping[int, str], gone: set[int]) -> None:
        ours = select(CorrectionVectorRow.correction_id, CorrectionVectorRow.vector)
        ours = ours.where(col(CorrectionVectorRow.embedder).in_([self._embedder.name, Bridge.name]))
        stored: dict[int, bytes] = {}
        with self._engine.connect() as connection:
            for ids in batches(new):
                rows = connection.execute(ours.where(col(CorrectionVectorRow.correction_id).in_(ids)))
                stored |= {row.correction_id: row.vector for row in rows}
        with self._lock:
            self._vectors = {n: vector for n, vector in (self._vectors | stored).items() if n not in gone}
            unstored = {**self._unstored, **new}
            self._unstored = {n: claim for n, claim in unstored.items() if n not in gone and n not in stored}
            self._stacked = None

    def embed_some(self) -> None:
        """The newest that have no stored vector. A check never waits for another to do this."""
        if not (self._unstored and self._embedding.acquire(blocking=False)):
            return
        try:
            with self._lock:
                ready = self._unstored.keys() - (() if self._bridge else self._awaiting_bridge)
                batch = {n: self._unstored[n] for n in sorted(ready)[-EMBEDDED_AT_A_TIME:]}
            made = self._embed(batch)
            with self._lock:
                self._awaiting_bridge |= batch.keys() - made.keys()
                for n in made:
                    self._unstored.pop(n, None)
            if made:
                with logged("Storing corrections' vectors"), self._engine.begin() as connection:
                    upsert(connection, CorrectionVectorRow, [row.model_dump() for row in made.values()])
        finally:
            self._embedding.release()

    def nearest(self, texts: Sequence[str], embedder: Embeds, likely: Mapping[int, str], limit: int) -> list[int]:
        """Those close to any of `texts`, closest first. The `likely` are embedded now, if their turn has not come."""
        self._embed({n: claim for n, claim in likely.items() if n not in self._vectors})
        with self._lock:
            if not self._vectors:
                return []
            if self._stacked is None:
                flat = np.frombuffer(b"".join(self._vectors.values()), STORED_TYPE).astype(np.float32)
                self._stacked = list(self._vectors), flat.reshape(len(self._vectors), -1)
            ids, matrix = self._stacked
        cosines = np.max([matrix @ vector for vector in embedder.embed(texts)], axis=0)
        close = np.flatnonzero(cosines >= MIN_COSINE)
        return [ids[place] for place in sorted(close, key=lambda place: (-cosines[place], -ids[place]))[:limit]]

    def _embed(self, claims: Mapping[int, str]) -> dict[int, CorrectionVectorRow]:
        embedders = {n: self.embedder_for(claim) for n, claim in claims.items()}
        made = {}
        for embedder in filter(None, set(embedders.values())):
            ids = [n for n in claims if embedders[n] is embedder]
            for n, vector in zip(ids, embedder.embed([claims[n] for n in ids]).astype(STORED_TYPE), strict=True):
                made[n] = CorrectionVectorRow(correction_id=n, embedder=embedder.name, vector=vector.tobytes())
        if made:
            with self._lock:
                self._vectors, self._stacked = self._vectors | {n: row.vector for n, row in made.items()}, None
        return made
