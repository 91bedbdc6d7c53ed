"""DeBERTa's self-attention with its position terms computed once.

The stock module projects all 512 relative positions in every layer of every call, which doubles
the time for one short pair. Those projections do not depend on the input.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

MAX_TOKENS = 256


class RelativeAttention(nn.Module):
    """Takes the place of `DisentangledSelfAttention`, but with an additive mask, as BERT's has."""

    position_keys: Tensor
    position_queries: Tensor

    def __init__(self, stock: Any, positions: Tensor) -> None:
        super().__init__()
        self.heads: int = stock.num_attention_heads
        self.scale: float = (3 * stock.attention_head_size) ** -0.5
        self.query_proj, self.key_proj, self.value_proj = stock.query_proj, stock.key_proj, stock.value_proj
        distances = torch.arange(1 - MAX_TOKENS, MAX_TOKENS)
        buckets = make_log_bucket_position(distances, stock.position_buckets, stock.max_relative_positions)
        by_distance = positions[None, buckets.long() + stock.pos_ebd_size]
        keys = self._split_heads(self.key_proj(by_distance.flip(1)))
        queries = self._split_heads(self.query_proj(by_distance))
        self.register_buffer("position_keys", keys[0].contiguous() * self.scale, persistent=False)
        self.register_buffer("position_queries", queries[0].contiguous() * self.scale, persistent=False)

    def forward(self, hidden: Tensor, mask: Tensor, *_: object, **__: object) -> tuple[Tensor, None]:
        query = self._split_heads(self.query_proj(hidden))
        key = self._split_heads(self.key_proj(hidden))
        value = self._split_heads(self.value_proj(hidden))
        bias = _by_position(query, self.position_keys) + _by_position(key, self.position_queries).mT + mask
        context = functional.scaled_dot_product_attention(query, key, value, bias, scale=self.scale)
        return context.transpose(1, 2).flatten(2), None

    def _split_heads(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self.heads, -1).transpose(1, 2)


def _by_position(states: Tensor, table: Tensor) -> Tensor:
    """Entry (i, j) is token i's score against the table's row for the offset j - i."""
    batch, heads, length, width = states.shape
    rows = table[:, MAX_TOKENS - length : MAX_TOKENS + length - 1]
    scores = (states.transpose(0, 1).reshape(heads, -1, width) @ rows.mT).view(heads, batch, -1)
    # Reading the rows one element shorter shifts each by one, which spares a gather.
    shifted = scores[..., length - 1 : -1].view(heads, batch, length, 2 * length - 2)
    return shifted[..., :length].transpose(0, 1)
