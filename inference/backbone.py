"""A pretrained BERT or DeBERTa encoder whose layers can be run in parts."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from tokenizers import Encoding
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from inference.batching import by_length, pad
from inference.pretrained import model_folder
from inference.relative_attention import MAX_TOKENS, RelativeAttention
from inference.runtime import Runtime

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
        folder = model_folder(name)
        config = AutoConfig.from_pretrained(folder)
        self.width: int = config.hidden_size
        self._tokenizer = AutoTokenizer.from_pretrained(folder).backend_tokenizer
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        is_deberta = config.model_type == "deberta-v2"
        loader = AutoModelForSequenceClassification if is_deberta else AutoModel
        model = loader.from_pretrained(folder, dtype=runtime.dtype).eval().requires_grad_(False)
        encoder = model.base_model.encoder
        self.entailment_head: nn.Module | None = None
        if is_deberta:
            for layer in encoder.layer:
                layer.attention.self = RelativeAttention(layer.attention.self, encoder.get_rel_embedding())
            order = [config.label2id[label] for label in ENTAILMENT_CLASSES]
            model.classifier.weight.copy_(model.classifier.weight[order])
            model.classifier.bias.copy_(model.classifier.bias[order])
            self.entailment_head = nn.Sequential(model.pooler.dense, nn.GELU(), model.classifier)
        model.to(runtime.device)
        self._embeddings: nn.Module = model.base_model.embeddings
        self.layers: list[nn.Module] = list(encoder.layer)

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
        states: dict[int, Tensor] = {}
        for batch in by_length([len(ids) for ids in tokens]):
            ids, mask = pad([tokens[index] for index in batch], self.runtime.device)
            hidden = run_layers(self.layers[:depth], self._embeddings(input_ids=ids), mask)
            states.update((index, row[: len(tokens[index])]) for index, row in zip(batch, hidden, strict=True))
        return [states[index] for index in range(len(tokens))]

    @torch.inference_mode()
    def entailment(self, pairs: Sequence[tuple[str, str]]) -> tuple[Tensor, Tensor]:
        """For (premise, hypothesis) pairs: logits in `ENTAILMENT_CLASSES` order, and pooled states."""
        if self.entailment_head is None:
            raise ValueError(f"{self.name} was not trained for entailment")
        states = self.encode([self.tokenize(pair, MAX_TOKENS) for pair in pairs], len(self.layers))
        pooled = torch.stack([state[0] for state in states])
        return self.entailment_head(pooled).float().cpu(), pooled.float().cpu()


def run_layers(layers: Iterable[nn.Module], hidden: Tensor, mask: Tensor) -> Tensor:
    bias = _attention_bias(mask, hidden.dtype)
    for layer in layers:
        output = layer(hidden, bias)
        hidden = output[0] if isinstance(output, tuple) else output
    return hidden


def run_to_first_token(layers: Sequence[Any], hidden: Tensor, mask: Tensor) -> Tensor:
    """The first token's final state. The last layer skips its work on all the others."""
    *earlier, last = layers
    hidden = run_layers(earlier, hidden, mask)
    context = last.attention.self(hidden, _attention_bias(mask, hidden.dtype))[0]
    attended = last.attention.output(context[:, 0], hidden[:, 0])
    state: Tensor = last.output(last.intermediate(attended), attended)
    return state


def _attention_bias(mask: Tensor, dtype: torch.dtype) -> Tensor:
    return torch.zeros_like(mask, dtype=dtype).masked_fill(~mask, -torch.inf)[:, None, None]
