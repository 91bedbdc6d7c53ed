"""A cross-encoder that reads a post together with each fact-check."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from inference.runtime import Runtime
from inference.transformer.blocks import Blocks
from inference.transformer.checkpoint import Checkpoint
from inference.transformer.layers import Embeddings, read_layers, run_layers
from inference.transformer.stage import Stage

RERANKING_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
MAX_TOKENS = 160


class Reranker:
    """Safe to call from several threads."""

    def __init__(self, runtime: Runtime, name: str = RERANKING_MODEL) -> None:
        checkpoint = Checkpoint(name, runtime)
        self._tokenizer = checkpoint.tokenizer()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.encode_special_tokens = True
        self._embeddings, self._layers = Embeddings(checkpoint), read_layers(checkpoint)
        self._head = nn.Sequential(checkpoint.linear("pooler.dense"), nn.Tanh(), checkpoint.linear("classifier"))
        self._stage = Stage(self._run, runtime, pools=True)

    @torch.inference_mode()
    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """A logit for each (post, fact-check) pair: about -11 when unrelated, above 0 when relevant."""
        encoded = [self._tokenizer.encode(*pair) for pair in pairs]
        logits = self._stage([torch.tensor([pair.ids, pair.type_ids]).T for pair in encoded])
        return [float(logit) for logit in logits]

    def _run(self, tokens: Tensor, blocks: Blocks) -> Tensor:
        rows = self._embeddings(tokens[:, 0], blocks, sides=tokens[:, 1])
        logits: Tensor = self._head(run_layers(self._layers, rows, blocks, first_only=True))
        return logits
