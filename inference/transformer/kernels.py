"""A linear layer's product, with its weights laid out once for the device."""

import os
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from inference.runtime import Runtime

USUAL_ROWS = 128  # The layout is chosen for this many tokens, and works for any number.
ROTATED_CHANNELS = 64
# Inputs take seven bits: without VNNI, two products are summed in 16, which eight would overflow.
MIDDLE_LEVEL = 64

# oneDNN and torch's wrapper of it each keep 1,024 kernels, of 0.6 MB, and every new length makes some.
# They read these settings at their first use. Making a kernel again takes half a millisecond.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "128")
os.environ.setdefault("LRU_CACHE_CAPACITY", "128")

Product = Callable[[Tensor], Tensor]


def product_with(weight: Tensor, bias: Tensor, runtime: Runtime) -> Product:
    """Takes a row for each token. It may have no gradient."""
    return _int8_product(weight, bias, runtime) if runtime.int8 else _float_product(weight, bias, runtime)


def _float_product(weight: Tensor, bias: Tensor | None, runtime: Runtime) -> Product:
    if not runtime.is_x86:
        return partial(functional.linear, weight=weight, bias=bias)
    # The stock layer lays its weights out again in every call.
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, USUAL_ROWS)
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, "none", [], "")


def _int8_product(weight: Tensor, bias: Tensor, runtime: Runtime) -> Product:
    """Each token has its own scale, so no text's result depends on the others in its batch.

    A few of DeBERTa's channels are a hundred times the rest, and would leave those hardly a level. Rotating
    inputs and weights alike spreads them over their neighbours, and leaves the product as it was.
    """
    rotate = _float_product(_hadamard(ROTATED_CHANNELS), None, runtime)

    def rotated(rows: Tensor) -> Tensor:
        return rotate(rows.reshape(-1, ROTATED_CHANNELS)).view(rows.shape)

    weight = rotated(weight)
    scales = weight.abs().amax(1) / 127
    weight = weight.div_(scales[:, None]).round_()
    packed = torch.ops.onednn.qlinear_prepack(weight.to(torch.int8), None)
    zeros = torch.zeros_like(scales, dtype=torch.int32)
    # Given a zero point instead, the kernel would work this out in every call.
    offset = -MIDDLE_LEVEL * weight.sum(1) * scales

    def multiply(rows: Tensor) -> Tensor:
        rows = rotated(rows)
        steps = torch.maximum(rows.amax(1), -rows.amin(1)).clamp_(min=1e-6)[:, None] / (MIDDLE_LEVEL - 1)
        # torch converts to signed bytes five times as fast.
        levels = rows.div_(steps).add_(MIDDLE_LEVEL + 0.5).to(torch.int8).view(torch.uint8)
        sums = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, 0, packed, scales, zeros, offset, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(bias, sums, steps, out=sums)

    return multiply


def _hadamard(size: int) -> Tensor:
    if size == 1:
        return torch.ones(1, 1)
    return torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / 2**0.5, _hadamard(size // 2))
