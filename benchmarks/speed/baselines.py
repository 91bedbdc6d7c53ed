"""What our speed is compared with. Both run on the stock transformers models."""

from collections.abc import Sequence

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from inference.pretrained import model_folder
from inference.runtime import Runtime
from inference.see.cascade import Cascade, Tokens
from inference.see.config import PAPER

PRINTED_DECODERS = 4
USUAL_MODEL = "facebook/bart-large-mnli"

Claim = tuple[str, list[str]]  # With its items.


class AsPrinted:
    """BERT-base on the claim and every item, each padded to 100 tokens, then four decoders."""

    def __init__(self, runtime: Runtime, name: str = PAPER.encoder) -> None:
        self._device = runtime.device
        self._tokenizer = AutoTokenizer.from_pretrained(model_folder(name))
        self._bert = AutoModel.from_pretrained(model_folder(name), dtype=runtime.dtype).to(runtime.device)
        self._cascade = Cascade(PAPER, PAPER.width).to(runtime.device, runtime.dtype).eval()

    @torch.inference_mode()
    def __call__(self, claims: Sequence[Claim]) -> list[int]:
        """The claims need equally many items."""
        texts = [text for claim, items in claims for text in (claim, *items)]
        inputs = self._tokenizer(
            texts, padding="max_length", truncation=True, max_length=PAPER.max_tokens, return_tensors="pt"
        ).to(self._device)
        states = self._bert(**inputs).last_hidden_state.unflatten(0, (len(claims), -1))
        real = inputs["attention_mask"].bool().unflatten(0, (len(claims), -1))
        state = Tokens(states[:, 0], real[:, 0])
        for step in range(PRINTED_DECODERS):
            state = self._cascade.step(step, state, Tokens(states[:, step + 1], real[:, step + 1]))
        answers: list[int] = self._cascade.classifier(state.pooled()).argmax(-1).tolist()
        return answers


class UsualBot:
    """A large entailment model on all the items, in one batch."""

    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(model_folder(USUAL_MODEL))
        self._model = AutoModelForSequenceClassification.from_pretrained(model_folder(USUAL_MODEL), dtype=torch.float32)

    @torch.inference_mode()
    def __call__(self, claim: str, items: list[str]) -> int:
        inputs = self._tokenizer(items, [claim] * len(items), padding=True, truncation=True, return_tensors="pt")
        return int(self._model(**inputs).logits.mean(0).argmax())
