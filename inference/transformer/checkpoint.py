"""A pretrained model's files, read straight into frozen layers."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from safetensors import safe_open
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from inference.pretrained import model_folder
from inference.runtime import Runtime
from inference.transformer.kernels import product_with

_MODEL_TYPES = ("bert", "deberta-v2")


class FrozenLinear(nn.Module):
    """Holds its weights only as the kernel wants them. Tuning, which needs them plain, reads them again."""

    def __init__(self, read_weight: Callable[[], Tensor], bias: Tensor, runtime: Runtime) -> None:
        super().__init__()
        self.read_weight, self.bias, self.runtime = read_weight, bias, runtime
        weight = read_weight()
        self.out_features, self.in_features = weight.shape
        self._product = product_with(weight, bias, runtime)

    @cached_property
    def _plain_weight(self) -> Tensor:
        return self.read_weight()

    def forward(self, rows: Tensor) -> Tensor:
        if rows.requires_grad:
            return functional.linear(rows, self._plain_weight, self.bias)
        return self._product(rows)


class Checkpoint:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.runtime = runtime
        self._folder = model_folder(name)
        self.config: dict[str, Any] = json.loads((self._folder / "config.json").read_bytes())
        if self.config["model_type"] not in _MODEL_TYPES:
            raise ValueError(f"{name} is neither a BERT nor a DeBERTa")
        self.is_deberta = self.config["model_type"] == "deberta-v2"
        with safe_open(self._folder / "model.safetensors", "pt") as file:
            self._keys = {_plain_key(key): key for key in file.keys()}  # noqa: SIM118

    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    def __getitem__(self, key: str) -> Tensor:
        return self._mapped(key).to(self.runtime.device, self.runtime.dtype, copy=True)

    def table(self, key: str) -> Tensor:
        """As stored unless that is larger: a vocabulary is half of a model, and a text needs few of its rows."""
        stored = self._mapped(key)
        dtype = min(stored.dtype, self.runtime.dtype, key=lambda dtype: dtype.itemsize)
        return stored.to(self.runtime.device, dtype, copy=True)

    def linear(self, key: str, outputs: slice | list[int] = slice(None), *, int8: bool = False) -> FrozenLinear:
        """`int8` allows it, where the runtime uses it."""
        runtime = Runtime(self.runtime.device, self.runtime.dtype, int8 and self.runtime.int8)
        return FrozenLinear(lambda: self[f"{key}.weight"][outputs], self[f"{key}.bias"][outputs], runtime)

    def norm(self, key: str) -> nn.LayerNorm:
        norm = nn.LayerNorm(self.config["hidden_size"], self.config["layer_norm_eps"])
        norm.load_state_dict({part: self[f"{key}.{part}"] for part in ("weight", "bias")}, assign=True)
        return norm.requires_grad_(False)

    def _mapped(self, key: str) -> Tensor:
        # Opened for each tensor, so that the file's pages do not stay in memory beside their copies.
        with safe_open(self._folder / "model.safetensors", "pt") as file:
            tensor: Tensor = file.get_tensor(self._keys[key])
        return tensor


def _plain_key(key: str) -> str:
    return key.removeprefix("bert.").removeprefix("deberta.").replace(".gamma", ".weight").replace(".beta", ".bias")
