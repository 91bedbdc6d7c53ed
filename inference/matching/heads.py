"""The small trained layers of matching, shipped in one file."""

from pathlib import Path
from typing import NamedTuple

import safetensors.torch
import torch
from torch import Tensor, nn

WEIGHTS = Path(__file__).parent.parent / "weights" / "matching.safetensors"


class Head(nn.Module):
    """Linear in all its inputs, plus one hidden layer over the first `scalars` of them."""

    mean: Tensor
    scale: Tensor

    def __init__(self, inputs: int, scalars: int, width: int, outputs: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))
        self.direct = nn.Linear(inputs, outputs)
        self.hidden = nn.Linear(scalars, width)
        self.output = nn.Linear(width, outputs)

    def forward(self, features: Tensor) -> Tensor:
        standard = (features - self.mean) / self.scale
        logits: Tensor = self.direct(standard)
        return logits.add(self.output(self.hidden(standard[..., : self.hidden.in_features]).tanh()))


class Heads(NamedTuple):
    shortlist: Head  # Which of the library's results are worth the re-ranker's time.
    order: Head  # Which of those is best.
    relevance: Head  # Whether one is about the post at all.
    relation: Head  # The same claim, its denial, or another claim.
    rebuttal: Head  # Whether a sentence rejects the one beside it.


def save_heads(heads: Heads, path: Path = WEIGHTS) -> None:
    safetensors.torch.save_file(nn.ModuleDict(heads._asdict()).state_dict(), path)


def load_heads(path: Path = WEIGHTS) -> Heads:
    state = safetensors.torch.load_file(path)
    return Heads._make(head_from(state, f"{name}.") for name in Heads._fields)


def head_from(state: dict[str, Tensor], prefix: str = "") -> Head:
    state = {name.removeprefix(prefix): weight for name, weight in state.items() if name.startswith(prefix)}
    (outputs, inputs), (width, scalars) = state["direct.weight"].shape, state["hidden.weight"].shape
    head = Head(inputs, scalars, width, outputs)
    head.load_state_dict(state)
    return head.requires_grad_(False)
