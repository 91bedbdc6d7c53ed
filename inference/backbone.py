"""A pretrained BERT or DeBERTa encoder whose layers can be run in parts."""

import re
from collections.abc import Sequence
from functools import partial

import torch
from tokenizers import Encoding
from torch import Tensor, nn

from inference.relative_attention import MAX_TOKENS
from inference.runtime import Runtime
from inference.transformer.blocks import Blocks
from inference.transformer.checkpoint import Checkpoint
from inference.transformer.layers import Embeddings, read_layers, run_layers
from inference.transformer.stage import Stage

ENTAILMENT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
ENTAILMENT_CLASSES = ("entailment", "neutral", "contradiction")

# Typed into a post or a title, these must stay text.
_SPECIAL_TOKEN = re.compile(r"\[+(CLS|SEP|PAD|MASK|UNK)\]+")

PAIR_MARKERS = 3  # Tokens that the tokeniser puts around and between two texts.

Text = str | tuple[str, str]


class Backbone:
    """Frozen, so that several models can share one copy. Safe to call from several threads."""

    def __init__(self, name: str, runtime: Runtime) -> None:
        self.name = name
        self.runtime = runtime
        checkpoint = Checkpoint(name, runtime)
        self.width: int = checkpoint.config["hidden_size"]
        self._tokenizer = checkpoint.tokenizer()
        self._embeddings = Embeddings(checkpoint)
        self.layers = read_layers(checkpoint)
        self._to_depth = [Stage(partial(self._run, depth), runtime) for depth in range(len(self.layers) + 1)]
        self._to_first_token = Stage(partial(self._run, len(self.layers), first_only=True), runtime, pools=True)
        self.entailment_head: nn.Module | None = None
        if checkpoint.is_deberta:
            classifier = checkpoint.linear("classifier", [checkpoint.config["label2id"][c] for c in ENTAILMENT_CLASSES])
            self.entailment_head = nn.Sequential(checkpoint.linear("pooler.dense"), nn.GELU(), classifier)

    def count_tokens(self, text: str) -> int:
        return len(self._pieces(text))

    def tokenize(self, text: Text, max_tokens: int) -> Tensor:
        """Token ids. The second text of a pair keeps at least half of the room."""
        if isinstance(text, str):
            only = self._pieces(text)
            only.truncate(max_tokens - 2)
            return torch.tensor(self._tokenizer.post_process(only).ids)
        first, second = map(self._pieces, text)
        room = max_tokens - PAIR_MARKERS
        second.truncate(max(room // 2, room - len(first)))
        first.truncate(room - len(second))
        return torch.tensor(self._tokenizer.post_process(first, second).ids)

    def _pieces(self, text: str) -> Encoding:
        return self._tokenizer.encode(_SPECIAL_TOKEN.sub(r"\1", text), add_special_tokens=False)

    def encode(self, tokens: Sequence[Tensor], depth: int) -> list[Tensor]:
        """Each text's token states after the first `depth` layers."""
        return self._to_depth[depth](tokens)

    @torch.inference_mode()
    def entailment(self, pairs: Sequence[tuple[str, str]]) -> tuple[Tensor, Tensor]:
        """For (premise, hypothesis) pairs: logits in `ENTAILMENT_CLASSES` order, and pooled states."""
        if self.entailment_head is None:
            raise ValueError(f"{self.name} was not trained for entailment")
        pooled = torch.cat(self._to_first_token([self.tokenize(pair, MAX_TOKENS) for pair in pairs]))
        return self.entailment_head(pooled).float().cpu(), pooled.float().cpu()

    def _run(self, depth: int, ids: Tensor, blocks: Blocks, *, first_only: bool = False) -> Tensor:
        return run_layers(self.layers[:depth], self._embeddings(ids, blocks), blocks, first_only=first_only)
