"""Low-rank adapters: the few megabytes by which a tuned layer differs from the pretrained one."""

import copy

import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.transformer.checkpoint import FrozenLinear


class AdaptedLinear(nn.Module):
    def __init__(self, base: FrozenLinear, rank: int) -> None:
        super().__init__()
        self.base = base  # Shared, and with no parameters: the pretrained weights are not ours to save.
        self.merged: FrozenLinear | None = None
        self.down = nn.Parameter(torch.randn(rank, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def merge(self) -> None:
        """Folds the adapter into one matrix, after which it costs nothing and no longer trains."""
        base = self.base
        self.merged = FrozenLinear(
            lambda: base.read_weight().float().addmm_(self.up.data, self.down.data).to(base.runtime.dtype),
            base.bias,
            base.runtime,
        )

    def forward(self, states: Tensor) -> Tensor:
        output: Tensor = (self.merged or self.base)(states)
        if self.merged:
            return output
        narrow = functional.linear(states, self.down.to(states.dtype))
        return output + functional.linear(narrow, self.up.to(states.dtype))


def with_adapters(module: nn.Module, rank: int) -> nn.Module:
    """A twin of a frozen module that shares its weights, with an adapter on each linear layer."""
    if isinstance(module, FrozenLinear):
        return AdaptedLinear(module, rank)
    twin = copy.copy(module)
    twin._modules = {name: with_adapters(child, rank) for name, child in module.named_children()}
    return twin
