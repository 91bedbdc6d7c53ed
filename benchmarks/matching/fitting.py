"""Fits one head on fixed features."""

from collections.abc import Callable

import torch
from torch import Tensor

from inference.matching.heads import Head

STEPS = 400
LEARNING_RATE = 0.01


def fit(
    features: Tensor,
    outputs: int,
    loss: Callable[[Tensor], Tensor],
    *,
    scalars: int | None = None,
    width: int = 8,
    decay: float = 1e-3,
    state_decay: float = 0.0,
) -> Head:
    """Full-batch descent on `loss(logits)`. Inputs past `scalars` are pooled states, which need more decay."""
    torch.manual_seed(0)
    rows = features.flatten(0, -2)
    scalars = scalars or rows.shape[1]
    head = Head(rows.shape[1], scalars, width, outputs)
    head.mean, head.scale = rows.mean(0), rows.std(0).clamp(min=1e-2)
    torch.nn.init.zeros_(head.direct.weight)
    optimiser = torch.optim.Adam(head.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, STEPS)
    for _ in range(STEPS):
        small = (head.direct.weight[:, :scalars], head.hidden.weight, head.output.weight)
        penalty = decay * sum(weight.square().sum() for weight in small)
        penalty += state_decay * head.direct.weight[:, scalars:].square().sum()
        optimiser.zero_grad()
        (loss(head(features)) + penalty).backward()
        optimiser.step()
        schedule.step()
    return head.requires_grad_(False)


def fit_order(features: Tensor, is_right: Tensor) -> Head:
    """For (posts, candidates, features): raises the probability that a right candidate comes first."""
    features, is_right = features[is_right.any(1)], is_right[is_right.any(1)]
    return fit(
        features, 1, lambda logits: -logits[..., 0].log_softmax(1).masked_fill(~is_right, -1e9).logsumexp(1).mean()
    )
