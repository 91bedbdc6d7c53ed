"""The layers. Their parts have the pretrained files' names, by which a model file's adapters find them."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.relative_attention import RelativePositions, distance_embeddings
from inference.transformer.blocks import Blocks, first_tokens, positions, split
from inference.transformer.checkpoint import Checkpoint


class Embeddings:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._words = checkpoint.table("embeddings.word_embeddings.weight")
        self._norm = checkpoint.norm("embeddings.LayerNorm")
        self._places: tuple[Tensor, Tensor] | None = None
        if not checkpoint.is_deberta:
            sides = checkpoint["embeddings.token_type_embeddings.weight"]
            self._places = sides, checkpoint["embeddings.position_embeddings.weight"]

    def __call__(self, ids: Tensor, blocks: Blocks, sides: Tensor | int = 0) -> Tensor:
        rows = self._words[ids].to(self._norm.weight.dtype)
        if self._places:
            by_side, by_position = self._places
            rows = rows + by_side[sides] + by_position[positions(blocks, ids.device)]
        normalised: Tensor = self._norm(rows)
        return normalised


class SelfAttention(nn.Module):
    def __init__(self, checkpoint: Checkpoint, key: str, distances: Tensor | None) -> None:
        super().__init__()
        for part in ("query", "key", "value"):
            name = f"{part}_proj" if checkpoint.is_deberta else part
            self.add_module(name, checkpoint.linear(f"{key}.{name}", int8=checkpoint.is_deberta))
        self._heads: int = checkpoint.config["num_attention_heads"]
        kinds_of_score = 1 if distances is None else 3
        self._scale: float = (kinds_of_score * checkpoint.config["hidden_size"] / self._heads) ** -0.5
        self._positions = None
        if distances is not None:
            queries, keys, _ = self.children()
            self._positions = RelativePositions(keys(distances), queries(distances), self._heads, self._scale)

    def forward(self, rows: Tensor, blocks: Blocks) -> Tensor:
        projected = (split(project(rows).unflatten(1, (self._heads, -1)), blocks) for project in self.children())
        contexts = []
        for block, *parts in zip(blocks, *projected, strict=True):
            query, key, value = (part.transpose(1, 2) for part in parts)
            bias = block.mask
            if self._positions:
                relative = self._positions.bias(query, key)
                bias = relative if bias is None else relative + bias
            context = functional.scaled_dot_product_attention(query, key, value, bias, scale=self._scale)
            contexts.append(context.transpose(1, 2).reshape(-1, rows.shape[1]))
        return torch.cat(contexts)


class Output(nn.Module):
    def __init__(self, checkpoint: Checkpoint, key: str) -> None:
        super().__init__()
        self.dense = checkpoint.linear(f"{key}.dense", int8=checkpoint.is_deberta)
        self.LayerNorm = checkpoint.norm(f"{key}.LayerNorm")

    def forward(self, rows: Tensor, residual: Tensor) -> Tensor:
        normalised: Tensor = self.LayerNorm(self.dense(rows) + residual)
        return normalised


class Layer(nn.Module):
    def __init__(self, checkpoint: Checkpoint, key: str, distances: Tensor | None) -> None:
        super().__init__()
        attention = SelfAttention(checkpoint, f"{key}.attention.self", distances)
        self.attention = nn.ModuleDict({"self": attention, "output": Output(checkpoint, f"{key}.attention.output")})
        widen = checkpoint.linear(f"{key}.intermediate.dense", int8=checkpoint.is_deberta)
        self.intermediate = nn.ModuleDict({"dense": widen})
        self.output = Output(checkpoint, f"{key}.output")

    def forward(self, rows: Tensor, blocks: Blocks, *, first_only: bool = False) -> Tensor:
        context = self.attention["self"](rows, blocks)
        if first_only:
            context, rows = first_tokens(context, blocks), first_tokens(rows, blocks)
        attended = self.attention["output"](context, rows)
        output: Tensor = self.output(functional.gelu(self.intermediate["dense"](attended)), attended)
        return output


def read_layers(checkpoint: Checkpoint) -> list[nn.Module]:
    distances = distance_embeddings(checkpoint) if checkpoint.is_deberta else None
    depths = range(checkpoint.config["num_hidden_layers"])
    return [Layer(checkpoint, f"encoder.layer.{depth}", distances) for depth in depths]


def run_layers(layers: Sequence[Any], rows: Tensor, blocks: Blocks, *, first_only: bool = False) -> Tensor:
    """With `first_only`, a row for each text's first token: the last layer skips its work on all the others."""
    for layer in layers:
        rows = layer(rows, blocks, first_only=first_only and layer is layers[-1])
    return rows
