"""Embeds text of any language in the English embedder's space, so that the library need not be embedded twice."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from inference.embedding import Embedder
from inference.on_demand import OnDemand
from inference.runtime import Runtime

MULTILINGUAL_EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WEIGHTS = Path(__file__).parents[1] / "weights" / "bridge.safetensors"
MILLION_WEIGHTS = 120
TOKENISER_MB = 350


class Bridge:
    name = f"{MULTILINGUAL_EMBEDDING_MODEL}, bridge 1"  # Stored with its vectors, so new weights need a new name.

    def __init__(self, runtime: Runtime) -> None:
        self.needs_mb = TOKENISER_MB + MILLION_WEIGHTS * runtime.dtype.itemsize
        self.embedder = OnDemand(
            "search across languages", lambda: Embedder(runtime, MULTILINGUAL_EMBEDDING_MODEL), self.needs_mb
        )

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a row. The first call loads the model, and may raise `DeclinedError`."""
        carried = self.embedder.get().embed(texts) @ self._map["weight"] + self._map["bias"]
        return np.asarray(carried / np.linalg.norm(carried, axis=1, keepdims=True), np.float32)

    @cached_property
    def _map(self) -> dict[str, NDArray[np.float32]]:
        return safetensors.numpy.load_file(WEIGHTS)
