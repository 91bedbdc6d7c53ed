"""The confidence assessor that all steps share (the paper's equation 4)."""

import torch
from torch import Tensor, nn

from inference.batching import sent
from inference.labels import Stance, Verdict
from inference.see.config import SeeConfig
from inference.see.encoder import STANCES

SIGNALS = 13
# Keeps the pooled state's weights small: it has many dimensions, and few claims to fit them on.
POOLED_NORM = 0.3
_SUPPORTS, _DISPUTES = STANCES.index(Stance.SUPPORTS), STANCES.index(Stance.DISPUTES)


class Assessor(nn.Module):
    def __init__(self, config: SeeConfig) -> None:
        super().__init__()
        self.score = nn.Linear(config.width + (SIGNALS if config.joint else 0), 1)

    def forward(self, inputs: Tensor) -> Tensor:
        """The logit of the confidence."""
        logits: Tensor = self.score(inputs)
        return logits[..., 0]


def best_answer(config: SeeConfig, probabilities: Tensor) -> Tensor:
    """The likeliest class that is an answer. Whether to give it is the assessor's call."""
    abstention = sent([verdict is Verdict.UNVERIFIED for verdict in config.classes], probabilities.device)
    return probabilities.masked_fill(abstention, -1).argmax(-1)


def assessor_inputs(
    config: SeeConfig, pooled: Tensor, probabilities: Tensor, stances: Tensor | None, available: int | Tensor
) -> Tensor:
    """One row for each step of one queue: the pooled state and, given stances, how the items so far agree.

    Queues that are padded to one length may be stacked, with `available` as a column.
    """
    if stances is None:
        return pooled
    answer = best_answer(config, probabilities)
    is_true = answer == config.classes.index(Verdict.TRUE)
    is_mixed = answer == config.classes.index(Verdict.MIXED)
    strongest, total = stances.cummax(-2).values, stances.cumsum(-2)

    def sides(values: Tensor) -> tuple[Tensor, Tensor]:
        supports, disputes = values[..., _SUPPORTS], values[..., _DISPUTES]
        return torch.where(is_true, supports, disputes), torch.where(is_true, disputes, supports)

    (strongest_for, strongest_against), (total_for, total_against) = sides(strongest), sides(total)
    read = torch.arange(1, stances.shape[-2] + 1, device=stances.device).expand_as(answer)
    available = torch.as_tensor(available, device=stances.device)
    strength, unread = strongest_for.logit(1e-3) / 3, (available - read).log1p()
    signals = [
        probabilities.gather(-1, answer[..., None])[..., 0].logit(1e-3) / 3,
        is_true,
        is_mixed,
        strength,
        strongest_against.logit(1e-3) / 3,
        total_for.log1p(),
        total_against.log1p(),
        total_for / read,
        total_for.log1p() * is_true,
        # One page in a long queue may be an outlier, and what is unread may still disagree.
        read.log(),
        unread,
        unread * strength,
        # Among many search results, some page restates almost any claim.
        is_true * available.log(),
    ]
    return torch.cat(
        [
            nn.functional.normalize(pooled, dim=-1) * POOLED_NORM,
            torch.stack([signal.float() for signal in signals], -1),
        ],
        -1,
    )
