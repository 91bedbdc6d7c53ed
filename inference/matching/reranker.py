"""A cross-encoder that reads a post together with each fact-check."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from inference.batching import by_length, pad
from inference.runtime import Runtime

RERANKING_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
MAX_TOKENS = 160


class Reranker:
    """Safe to call from several threads."""

    def __init__(self, runtime: Runtime, name: str = RERANKING_MODEL) -> None:
        self._device = runtime.device
        self._tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.encode_special_tokens = True
        model = AutoModelForSequenceClassification.from_pretrained(name, dtype=runtime.dtype)
        self._model = model.eval().requires_grad_(False).to(runtime.device)

    @torch.inference_mode()
    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """A logit for each (post, fact-check) pair: about -11 when unrelated, above 0 when relevant."""
        encoded = [self._tokenizer.encode(*pair) for pair in pairs]
        scores = torch.zeros(len(pairs))
        for batch in by_length([len(pair) for pair in encoded]):
            ids, mask = pad([torch.tensor(encoded[index].ids) for index in batch], self._device)
            sides, _ = pad([torch.tensor(encoded[index].type_ids) for index in batch], self._device)
            output = self._model(input_ids=ids, attention_mask=mask.long(), token_type_ids=sides)
            scores[batch] = output.logits[:, 0].float().cpu()
        return scores.tolist()
