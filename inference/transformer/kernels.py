"""A linear layer's product, with its weights laid out once for the device."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from inference.runtime import Runtime

USUAL_ROWS = 128  # The layout is chosen for this many tokens, and works for any number.
ZERO_POINT = 128

Product = Callable[[Tensor], Tensor]


def product_with(weight: Tensor, bias: Tensor, runtime: Runtime) -> Product:
    """Takes a row for each token. It may have no gradient."""
    if runtime.int8:
        return _int8_product(weight, bias)
    if not runtime.is_x86:
        return partial(functional.linear, weight=weight, bias=bias)
    # The stock layer lays its weights out again in every call.
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, USUAL_ROWS)
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, "none", [], "")


def _int8_product(weight: Tensor, bias: Tensor) -> Product:
    """Each token has its own scale, so no text's result depends on the others in its batch."""
    features = torch.cpu.get_capabilities()
    # Without VNNI, two products are summed in 16 bits, which full-range weights would overflow.
    largest = 127 if features.get("avx512_vnni") or features.get("avx_vnni") else 63
    scales = weight.abs().amax(1) / largest
    packed = torch.ops.onednn.qlinear_prepack((weight / scales[:, None]).round_().to(torch.int8), None)
    zeros = torch.zeros_like(scales, dtype=torch.int32)

    def multiply(rows: Tensor) -> Tensor:
        steps = rows.abs().amax(1, keepdim=True).clamp_(min=1e-6) / 127
        levels = (rows / steps).add_(ZERO_POINT + 0.5).to(torch.uint8)
        sums = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, ZERO_POINT, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(bias, sums, steps, out=sums)

    return multiply
