"""A pretrained BERT or DeBERTa encoder whose layers can be run in parts."""

import re
from collections.abc import Collection, Sequence
from functools import partial

import numpy as np
import torch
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
        self._start, self.separator = self._tokenizer.encode("").ids
        self._embeddings = Embeddings(checkpoint)
        self.layers = read_layers(checkpoint)
        self._to_depth = [Stage(partial(self.run, depth), runtime) for depth in range(len(self.layers) + 1)]
        self._to_first_token = Stage(partial(self.run, len(self.layers), first_only=True), runtime, pools=True)
        self.entailment_head: nn.Module | None = None
        if checkpoint.is_deberta:
            classifier = checkpoint.linear("classifier", [checkpoint.config["label2id"][c] for c in ENTAILMENT_CLASSES])
            self.entailment_head = nn.Sequential(checkpoint.linear("pooler.dense"), nn.GELU(), classifier)

    def count_tokens(self, text: str) -> int:
        return len(self._pieces([text])[text])

    def tokenize(self, text: Text, max_tokens: int) -> Tensor:
        return self.tokenize_all([text], max_tokens)[0]

    def tokenize_all(self, texts: Sequence[Text], max_tokens: int) -> list[Tensor]:
        """Token ids. The second text of a pair keeps at least half of the room."""
        pieces = self._pieces({part for text in texts for part in ([text] if isinstance(text, str) else text)})

        def marked(text: Text) -> list[int]:
            if isinstance(text, str):
                return [self._start, *pieces[text][: max_tokens - 2], self.separator]
            first, room = pieces[text[0]], max_tokens - PAIR_MARKERS
            second = pieces[text[1]][: max(room // 2, room - len(first))]
            return [self._start, *first[: room - len(second)], self.separator, *second, self.separator]

        return [torch.from_numpy(np.array(marked(text), np.int64)) for text in texts]

    def _pieces(self, texts: Collection[str]) -> dict[str, list[int]]:
        plain = [_SPECIAL_TOKEN.sub(r"\1", text) for text in texts]
        if self.runtime.is_gpu:  # On every core, or this would take longer than the model does.
            encodings = self._tokenizer.encode_batch_fast(plain, add_special_tokens=False)
        else:
            encodings = [self._tokenizer.encode(text, add_special_tokens=False) for text in plain]
        return {text: self._unmarked(encoding.ids) for text, encoding in zip(texts, encodings, strict=True)}

    def _unmarked(self, ids: list[int]) -> list[int]:
        """The tokeniser also makes markers of look-alikes, such as those with full-width brackets."""
        markers = {self._start, self.separator}
        return ids if markers.isdisjoint(ids) else [each for each in ids if each not in markers]

    def encode(self, tokens: Sequence[Tensor], depth: int) -> list[Tensor]:
        """Each text's token states after the first `depth` layers."""
        return self._to_depth[depth](tokens)

    @torch.inference_mode()
    def entailment(self, pairs: Sequence[tuple[str, str]]) -> tuple[Tensor, Tensor]:
        """For (premise, hypothesis) pairs: logits in `ENTAILMENT_CLASSES` order, and pooled states."""
        if self.entailment_head is None:
            raise ValueError(f"{self.name} was not trained for entailment")
        pooled = torch.cat(self._to_first_token(self.tokenize_all(pairs, MAX_TOKENS)))
        return self.entailment_head(pooled).float().cpu(), pooled.float().cpu()

    def run(self, depth: int, ids: Tensor, blocks: Blocks, *, first_only: bool = False) -> Tensor:
        return run_layers(self.layers[:depth], self._embeddings(ids, blocks), blocks, first_only=first_only)
