"""Which sentences state something checkable, as against greetings, plans and opinions."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from inference.embedding import Embedder

SHIPPED_WEIGHTS = Path(__file__).parent / "weights" / "claim-spotter.safetensors"


class ClaimSpotter:
    """A perceptron with one hidden layer, on sentence embeddings."""

    def __init__(self, embedder: Embedder, path: Path = SHIPPED_WEIGHTS) -> None:
        self._embedder = embedder
        self._weights = safetensors.numpy.load_file(path)

    def scores(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """Above zero for a claim."""
        weights = self._weights
        hidden = np.maximum(self._embedder.embed(sentences) @ weights["hidden"] + weights["hidden_bias"], 0)
        scores: NDArray[np.float32] = hidden @ weights["output"] + weights["output_bias"]
        return scores
