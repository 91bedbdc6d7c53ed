"""A probe on an early layer, which passes over plainly unrelated items for a quarter of the cost of reading them."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

PARTS = 3  # Of a pair: the first token, the item and the claim.


class Glance(nn.Module):
    def __init__(self, width: int, feature_width: int) -> None:
        super().__init__()
        self.score = nn.Linear(PARTS * width, 1)  # Below zero for an item that is passed over.
        self.stand_in = nn.Parameter(torch.zeros(1, feature_width))  # The decoders get this for it.

    def passes_over(self, impressions: Tensor) -> list[bool]:
        return [score < 0 for [score] in self.score(impressions.float()).tolist()]


def impressions_of(tokens: Sequence[Tensor], states: Sequence[Tensor]) -> Tensor:
    """A row for each pair: the mean state of each of its parts."""
    lengths = []
    for ids in map(Tensor.tolist, tokens):
        item = ids.index(ids[-1])  # The same separator ends both texts.
        lengths += [1, item, len(ids) - item - 1]
    rows = torch.cat(list(states)).float()
    counts = torch.tensor(lengths, device=rows.device)
    sums = rows.new_zeros(len(lengths), rows.shape[1]).index_add_(0, torch.repeat_interleave(counts), rows)
    return (sums / counts[:, None]).view(len(tokens), -1)
