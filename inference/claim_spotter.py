"""Which sentences state something checkable, as against greetings, plans and opinions."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from inference.embedding import Embedder
from inference.wording import Wording, words_of

SHIPPED_WEIGHTS = Path(__file__).parent / "weights" / "claim-spotter.safetensors"
WORDING_WEIGHT = 0.5


def unstopped(sentence: str) -> str:
    """Members drop the full stop, so it must not be what marks a claim."""
    return sentence.rstrip(".! ")


class ClaimSpotter:
    """A perceptron with one hidden layer on a sentence's embedding, added to the score of its wording."""

    def __init__(self, embedder: Embedder, path: Path = SHIPPED_WEIGHTS) -> None:
        self._embedder = embedder
        self._weights = {name: array.astype(np.float32) for name, array in safetensors.numpy.load_file(path).items()}
        self.wording = Wording()

    def embed(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        return self._embedder.embed([unstopped(sentence) for sentence in sentences])

    def scores(self, sentences: Sequence[str], vectors: NDArray[np.float32]) -> list[float]:
        """Above zero for a claim in English. `vectors` are from `embed`."""
        weights = self._weights
        hidden = np.maximum(vectors @ weights["hidden"] + weights["hidden_bias"], 0)
        meanings = (hidden @ weights["output"] + weights["output_bias"]).tolist()
        return [
            meaning + WORDING_WEIGHT * self.wording.score(words_of(sentence))
            for meaning, sentence in zip(meanings, sentences, strict=True)
        ]
