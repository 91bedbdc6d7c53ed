"""DeBERTa's attention to relative positions, with its projections computed once.

The stock module projects all 512 relative positions in every layer of every call, which doubles
the time for one short pair. Those projections do not depend on the input.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional

from inference.transformer.checkpoint import Checkpoint

MAX_TOKENS = 256


def distance_embeddings(checkpoint: Checkpoint) -> Tensor:
    """A row for each distance from 1 - MAX_TOKENS up. Far ones share logarithmic buckets."""
    buckets, longest = checkpoint.config["position_buckets"], checkpoint.config["max_position_embeddings"]
    near, distances = buckets // 2, torch.arange(1 - MAX_TOKENS, MAX_TOKENS)
    far = near + ((distances.abs() / near).log() / math.log((longest - 1) / near) * (near - 1)).ceil()
    rows = torch.where(distances.abs() <= near, distances, far * distances.sign()).long() + buckets
    embeddings: Tensor = checkpoint.norm("encoder.LayerNorm")(checkpoint["encoder.rel_embeddings.weight"])
    return embeddings[rows]


class RelativePositions:
    def __init__(self, keys: Tensor, queries: Tensor, heads: int, scale: float) -> None:
        """From one layer's projections of `distance_embeddings`."""
        self._keys, self._queries = (
            # A spare row lets every length take an even number, which a GPU's fast kernels need.
            functional.pad(table, (0, 0, 0, 1)).unflatten(1, (heads, -1)).transpose(0, 1).contiguous() * scale
            for table in (keys.flip(0), queries)
        )

    def bias(self, query: Tensor, key: Tensor) -> Tensor:
        return _by_position(query, self._keys) + _by_position(key, self._queries).mT


def _by_position(states: Tensor, table: Tensor) -> Tensor:
    """Entry (i, j) is token i's score against the table's row for the offset j - i."""
    batch, heads, length, width = states.shape
    rows = table[:, MAX_TOKENS - length : MAX_TOKENS + length]
    scores = (states.transpose(0, 1).reshape(heads, -1, width) @ rows.mT).view(heads, batch, -1)
    # Reading the rows one element shorter shifts each by one, which spares a gather.
    shifted = scores[..., length - 1 : -1].view(heads, batch, length, 2 * length - 1)
    return shifted[..., :length].transpose(0, 1)
