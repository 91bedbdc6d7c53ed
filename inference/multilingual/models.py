"""Everything that other languages need. Nothing loads until it is asked for."""

import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import safetensors.torch

from inference.backbone import Backbone
from inference.embedding import Embedder
from inference.matching.heads import Head, head_from
from inference.multilingual.bridge import Bridge
from inference.on_demand import DeclinedError, OnDemand
from inference.runtime import Runtime

MULTILINGUAL_ENTAILMENT_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
REBUTTAL_WEIGHTS = Path(__file__).parents[1] / "weights" / "multilingual-rebuttal.safetensors"
MILLION_WEIGHTS = 280
TOKENISER_MB = 350


@dataclass(frozen=True)
class Loaded:
    embedder: Embedder
    backbone: Backbone
    rebuttal: Head


class MultilingualModels:
    """Safe to share between threads."""

    def __init__(self, runtime: Runtime) -> None:
        self.bridge = Bridge(runtime)
        self.was_declined = False  # The last time that they were asked for.
        # Rounding to eight bits moves this encoder's scores three times as far as the English one's.
        self._runtime = replace(runtime, int8=False)
        needs_mb = TOKENISER_MB + MILLION_WEIGHTS * runtime.dtype.itemsize
        self._models = OnDemand("other languages", self._read, needs_mb + self.bridge.needs_mb)
        self._starting = threading.Lock()
        self._loading: Future[None] | None = None

    @property
    def loaded(self) -> Loaded | None:
        return self._models.loaded

    def load(self) -> Future[None]:
        """Returns at once. The future ends when they are loaded or declined."""
        with self._starting:
            if self._loading is None or (self._loading.done() and not self.loaded):
                self._loading = Future()
                self._loading.set_running_or_notify_cancel()
                # A daemon, so that a download cannot hold up a shutdown.
                threading.Thread(target=self._load, args=[self._loading], name="languages", daemon=True).start()
            return self._loading

    def _load(self, done: Future[None]) -> None:
        try:
            with suppress(DeclinedError):
                self._models.get()
        finally:
            self.was_declined = not self.loaded
            done.set_result(None)

    def _read(self) -> Loaded:
        rebuttal = head_from(safetensors.torch.load_file(REBUTTAL_WEIGHTS))
        return Loaded(self.bridge.embedder.get(), Backbone(MULTILINGUAL_ENTAILMENT_MODEL, self._runtime), rebuttal)
