"""Made-up states of a field in which one direction tells right answers from wrong ones, and confidence does not."""

import torch

from inference.learning.reference import Reference
from inference.learning.states import States

SURE, UNSURE = 2.5, 1.2  # Logits on either side of the shipped threshold.


def step(label, sign, logit, contents=None, may_answer=True):
    return States(
        labels=torch.tensor([float(label)]),
        queues=torch.tensor([0]),
        may_answer=torch.tensor([may_answer]),
        contents=torch.zeros(1, 768).half() if contents is None else contents[None].half(),
        leanings=torch.tensor([[0.9, 0.05] if sign > 0 else [0.05, 0.9]]),
        signs=torch.tensor([float(sign)]),
        logits=torch.tensor([logit]),
    )


def field(count, seed=0, flipped=0.0):
    known = Reference.shipped().replay.contents.float()
    centre = known.mean(0)
    scale = (known - centre).norm(dim=1).mean() / 768**0.5
    place, tell = torch.randn(2, 768, generator=torch.Generator().manual_seed(99))
    chance = torch.Generator().manual_seed(seed)
    states = []
    for draws in torch.rand(count, 4, generator=chance).tolist():
        sign, rightness = (1 if draws[0] < 0.5 else -1), (1 if draws[1] < 0.7 else -1)
        contents = centre + scale * (2 * place + 0.4 * rightness * tell + 0.5 * torch.randn(768, generator=chance))
        label = sign * rightness * (-1 if draws[2] < flipped else 1)
        states.append(step(label, sign, SURE if draws[3] < 0.5 else UNSURE, contents))
    return states
