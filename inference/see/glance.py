"""A probe on an early layer, which passes over plainly unrelated items for a quarter of the cost of reading them."""

import torch
from torch import Tensor, nn

PARTS = 3  # Of a pair: the first token, the item and the claim.


class Glance(nn.Module):
    def __init__(self, width: int, feature_width: int) -> None:
        super().__init__()
        self.score = nn.Linear(PARTS * width, 1)  # Below zero for an item that is passed over.
        self.stand_in = nn.Parameter(torch.zeros(1, feature_width))  # The decoders get this for it.

    def passes_over(self, impressions: Tensor) -> Tensor:
        scores: Tensor = self.score(impressions.float())
        return scores[:, 0] < 0


def impressions_of(ids: Tensor, states: Tensor, separator: int) -> Tensor:
    """A row for each padded pair: the mean state of each of its parts."""
    ends_a_text = (ids == separator).long()
    parts = ends_a_text.cumsum(1) - ends_a_text + 1
    parts[:, 0] = 0
    belongs = (parts[:, None] == torch.arange(PARTS, device=ids.device)[:, None]).float()
    return (belongs @ states.float() / belongs.sum(-1, keepdim=True)).flatten(1)
