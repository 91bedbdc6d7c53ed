"""Low-rank adapters: the few megabytes by which a tuned layer differs from the pretrained one."""

import copy

import torch
from torch import Tensor, nn
from torch.nn import functional


class AdaptedLinear(nn.Module):
    weight: Tensor
    bias: Tensor
    merged: Tensor | None

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        # Buffers outside the state dict: the pretrained weights are shared, and are not ours to save.
        self.register_buffer("weight", base.weight.data, persistent=False)
        self.register_buffer("bias", base.bias.data, persistent=False)
        self.register_buffer("merged", None, persistent=False)
        self.down = nn.Parameter(torch.randn(rank, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def merge(self) -> None:
        """Folds the adapter into one matrix, after which it costs nothing and no longer trains."""
        self.merged = (self.weight.float() + self.up.data @ self.down.data).to(self.weight.dtype)

    def forward(self, states: Tensor) -> Tensor:
        if self.merged is not None:
            return functional.linear(states, self.merged, self.bias)
        narrow = functional.linear(states, self.down.to(states.dtype))
        return functional.linear(states, self.weight, self.bias) + functional.linear(narrow, self.up.to(states.dtype))


def with_adapters(module: nn.Module, rank: int) -> nn.Module:
    """A twin of a frozen module that shares its weights, with an adapter on each linear layer."""
    if isinstance(module, nn.Linear):
        return AdaptedLinear(module, rank)
    twin = copy.copy(module)
    twin._modules = {name: with_adapters(child, rank) for name, child in module.named_children()}
    return twin
