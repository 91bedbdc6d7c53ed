"""The loss that tunes a joint encoder. Most items have no label of their own, only their claim's."""

from collections.abc import Sequence

import torch
from torch import Tensor

from inference.labels import Stance, Verdict
from inference.see.encoder import STANCES
from inference.training.examples import Example

SIDE_OF = {Verdict.TRUE: Stance.SUPPORTS, Verdict.FALSE: Stance.DISPUTES}
# In some queues no single item decides. Allowing for them keeps the loss bounded, so they are not learnt by heart.
UNDECIDED_SHARE = 0.1


def stance_loss(examples: Sequence[Example], logits: Tensor) -> Tensor:
    """`logits` has a row for each item of each example, in order.

    An unlabelled item must not take the wrong side, and the likeliest of them must take the right
    one. Asking that of all of them would teach the encoder to guess from the claim alone.
    """
    losses = []
    queues = logits.log_softmax(-1).split([len(example.evidence) for example in examples])
    for example, rows in zip(examples, queues, strict=True):
        side = SIDE_OF.get(example.label, Stance.NEUTRAL)
        unlabelled = []
        for item, row in zip(example.evidence, rows, strict=True):
            allowed = [item.stance] if item.stance else list(dict.fromkeys([side, Stance.NEUTRAL]))
            losses.append(-row[[STANCES.index(stance) for stance in allowed]].logsumexp(0))
            if item.stance is None:
                unlabelled.append(row[STANCES.index(side)])
        if unlabelled and side is not Stance.NEUTRAL and all(item.stance is not side for item in example.evidence):
            losses.append(-(torch.stack(unlabelled).max().exp() + UNDECIDED_SHARE).log())
    return torch.stack(losses).sum() / len(examples)
