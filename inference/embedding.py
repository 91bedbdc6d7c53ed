"""Sentence embeddings, for search by meaning and for spotting claims."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from inference.backbone import Backbone
from inference.runtime import Runtime

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MAX_TOKENS = 128


class Embedder:
    def __init__(self, runtime: Runtime, name: str = EMBEDDING_MODEL) -> None:
        self._backbone = Backbone(name, runtime)
        self.name = name
        self.width = self._backbone.width

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a row."""
        if not texts:
            return np.empty((0, self.width), np.float32)
        tokens = self._backbone.tokenize_all(texts, MAX_TOKENS)
        states = self._backbone.encode(tokens, len(self._backbone.layers))
        return functional.normalize(torch.stack([state.float().mean(0) for state in states])).cpu().numpy()
