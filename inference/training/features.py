"""The encoder's output for labelled claims, computed from cached frozen states."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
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
        self._impressions: dict[Text, Tensor] = {}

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
        parameters = self._encoder.named_parameters()
        weights = safetensors.torch.save({name: each for name, each in parameters if not name.startswith("glance.")})
        self._fill(self._finished, weights, texts, self._read, "Reading")
        if self._encoder.glance:
            self._fill_impressions(texts, self._encoder.config.glance_layers)

    def impressions(self, texts: Sequence[Text], layers: int) -> Tensor:
        """What a glance after `layers` is given."""
        self._fill_impressions(texts, layers)
        return torch.stack([self._impressions[text] for text in texts])

    def _fill_impressions(self, texts: Sequence[Text], layers: int) -> None:
        def compute(chunk: list[Text]) -> list[Tensor]:
            tokens = self._encoder.tokenize(chunk)
            return list(self._encoder.impressions(tokens, self._encoder.backbone.encode(tokens, layers)).half())

        self._fill(self._impressions, f"glance after {layers}".encode(), texts, compute, "Glancing")

    def __call__(self, texts: Sequence[Text]) -> list[Tensor]:
        if not all(text in self._finished for text in texts):
            return self._encoder.finish([self._states[text] for text in texts])
        rows = [self._finished[text] for text in texts]
        if glance := self._encoder.glance:
            passed = glance.passes_over(self.impressions(texts, self._encoder.config.glance_layers)).tolist()
            rows = [glance.stand_in.data if over else row for row, over in zip(rows, passed, strict=True)]
        return self._encoder.guarded(texts, rows)

    def _read(self, texts: list[Text]) -> list[Tensor]:
        encoder = self._encoder
        cut = [text for text in texts if not encoder.fits(text, encoder.config.max_tokens)]
        whole = [text for text in texts if text not in cut]
        rows = encoder.read_whole(encoder.tokenize(cut)) + encoder.finish([self._states[text] for text in whole])
        return list(map(dict(zip(cut + whole, rows, strict=True)).__getitem__, texts))

    def _fill(
        self,
        known: dict[Text, Tensor],
        key: bytes,
        texts: Sequence[Text],
        compute: Callable[[list[Text]], list[Tensor]],
        doing: str,
    ) -> None:
        if all(text in known for text in texts):
            return
        config, runtime = self._encoder.config, self._encoder.backbone.runtime
        run = repr((config.encoder, config.max_tokens, str(runtime)))
        saved = self._folder / f"{hashlib.sha256(run.encode() + key).hexdigest()[:32]}.pt"
        if not known and saved.exists():
            known.update(torch.load(saved, weights_only=True, map_location=runtime.device))
        missing = sorted({text for text in texts if text not in known}, key=lambda text: (len(str(text)), text))
        if not missing:
            return
        with torch.no_grad(), tqdm(total=len(missing), desc=doing, unit="item") as progress:
            for start in range(0, len(missing), CHUNK_TEXTS):
                chunk = missing[start : start + CHUNK_TEXTS]
                known.update(zip(chunk, compute(chunk), strict=True))
                progress.update(len(chunk))
        with replacing(saved) as partial:
            torch.save(known, partial)
