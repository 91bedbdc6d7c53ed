"""The encoder's output for labelled claims, computed from cached frozen states."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor
from tqdm import tqdm

from inference.backbone import Text
from inference.files import replacing
from inference.see.encoder import Encoder
from inference.training.examples import Example
from inference.training.state_cache import CHUNK_TEXTS, StateCache


class Features:
    def __init__(self, encoder: Encoder, cache_folder: Path) -> None:
        self._encoder = encoder
        self._states = StateCache(cache_folder, encoder.backbone, encoder.frozen_depth, encoder.config.max_tokens)
        self._folder = cache_folder
        self._finished: dict[Text, Tensor] = {}

    def items_of(self, example: Example) -> list[Text]:
        queue = example.evidence[: self._encoder.config.steps]
        return [self._encoder.text(example.text, item.text) for item in queue]

    def cache_frozen_states(self, examples: Iterable[Example]) -> list[Text]:
        texts: list[Text] = []
        for example in examples:
            texts += self.items_of(example) if self._encoder.config.joint else [example.text, *self.items_of(example)]
        self._states.fill(texts)
        return texts

    def finish(self, examples: Iterable[Example]) -> None:
        """Call once the adapters are final. A joint encoder's output is one row a text, so it is kept whole."""
        texts = self.cache_frozen_states(examples)
        if not self._encoder.config.joint:
            return
        weights = safetensors.torch.save(dict(self._encoder.named_parameters()))
        config, runtime = self._encoder.config, self._encoder.backbone.runtime
        run = repr((config.encoder, config.max_tokens, str(runtime)))
        saved = self._folder / f"{hashlib.sha256(run.encode() + weights).hexdigest()[:32]}.pt"
        if not self._finished and saved.exists():
            self._finished = torch.load(saved, weights_only=True)
        missing = sorted(set(texts) - self._finished.keys(), key=lambda text: (len(str(text)), text))
        if not missing:
            return
        with torch.no_grad(), tqdm(total=len(missing), desc="Reading", unit="item") as progress:
            for start in range(0, len(missing), CHUNK_TEXTS):
                chunk = missing[start : start + CHUNK_TEXTS]
                cut = [text for text in chunk if not self._encoder.fits(text, self._encoder.config.max_tokens)]
                whole = [text for text in chunk if text not in cut]
                rows = self._encoder.unguarded(cut) + self._encoder.finish([self._states[text] for text in whole])
                self._finished.update(zip(cut + whole, rows, strict=True))
                progress.update(len(chunk))
        with replacing(saved) as partial:
            torch.save(self._finished, partial)

    def __call__(self, texts: Sequence[Text]) -> list[Tensor]:
        if all(text in self._finished for text in texts):
            return [self._encoder.guarded(text, self._finished[text]) for text in texts]
        return self._encoder.finish([self._states[text] for text in texts])
