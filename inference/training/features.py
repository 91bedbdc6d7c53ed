"""The encoder's output for labelled claims, computed from cached frozen states."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from torch import Tensor
from tqdm import tqdm

from inference.backbone import Text
from inference.see.encoder import Encoder
from inference.training.examples import Example
from inference.training.state_cache import CHUNK_TEXTS, StateCache


class Features:
    def __init__(self, encoder: Encoder, cache_folder: Path) -> None:
        self._encoder = encoder
        self._states = StateCache(cache_folder, encoder.backbone, encoder.frozen_depth, encoder.config.max_tokens)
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
        """Call once the adapters are final. A joint encoder's output is one row a text, so it is kept in memory."""
        texts = self.cache_frozen_states(examples)
        if not self._encoder.config.joint:
            return
        missing = sorted(
            {text for text in texts if text not in self._finished}, key=lambda text: (len(str(text)), text)
        )
        with torch.no_grad(), tqdm(total=len(missing), desc="Reading", unit="item", disable=not missing) as progress:
            for start in range(0, len(missing), CHUNK_TEXTS):
                chunk = missing[start : start + CHUNK_TEXTS]
                self._finished.update(zip(chunk, self(chunk), strict=True))
                progress.update(len(chunk))

    def __call__(self, texts: Sequence[Text]) -> list[Tensor]:
        if all(text in self._finished for text in texts):
            return [self._finished[text] for text in texts]
        return self._encoder.finish([self._states[text] for text in texts])
