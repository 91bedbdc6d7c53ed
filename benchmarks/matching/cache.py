"""The frozen models with their outputs kept on disk, so that a second run takes seconds."""

import json
import pickle
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.matching.reranker import Reranker
from inference.runtime import Runtime

Pair = tuple[str, str]
CHUNK_PAIRS = 256


class Outputs:
    def __init__(self, path: Path) -> None:
        self._store = sqlite3.connect(path, check_same_thread=False)  # A check runs models on its own thread.
        self._store.execute("PRAGMA synchronous = OFF")
        self._store.execute("CREATE TABLE IF NOT EXISTS outputs (pair TEXT PRIMARY KEY, output BLOB)")

    def get(self, pairs: Sequence[Pair], compute: Callable[[Sequence[Pair]], Iterable[Any]]) -> list[Any]:
        missing = [pair for pair in dict.fromkeys(pairs) if self._row(pair) is None]
        missing.sort(key=lambda pair: len(pair[0]) + len(pair[1]))
        for start in range(0, len(missing), CHUNK_PAIRS):
            chunk = missing[start : start + CHUNK_PAIRS]
            rows = zip(map(json.dumps, chunk), map(pickle.dumps, compute(chunk)), strict=True)
            with self._store:
                self._store.executemany("INSERT OR REPLACE INTO outputs VALUES (?, ?)", rows)
        return [pickle.loads(self._row(pair)[0]) for pair in pairs]

    def _row(self, pair: Pair) -> Any:
        return self._store.execute("SELECT output FROM outputs WHERE pair = ?", [json.dumps(pair)]).fetchone()


class CachedReranker(Reranker):
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._outputs = Outputs(folder / "reranker.db")

    def score(self, pairs: Sequence[Pair]) -> list[float]:
        return self._outputs.get(pairs, super().score)


class CachedBackbone(Backbone):
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        super().__init__(ENTAILMENT_MODEL, runtime)
        self._outputs = Outputs(folder / "entailment.db")

    def entailment(self, pairs: Sequence[Pair]) -> tuple[Tensor, Tensor]:
        compute = super().entailment
        rows = self._outputs.get(pairs, lambda chunk: torch.cat(compute(chunk), 1).numpy())
        joined = torch.stack([torch.from_numpy(row) for row in rows])
        return joined[:, : -self.width], joined[:, -self.width :]
