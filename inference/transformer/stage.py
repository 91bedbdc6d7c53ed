"""Runs some layers over texts of any lengths, in batches that suit the device."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby

import torch
from torch import Tensor

from inference.batching import BATCH_TOKENS, by_length, pad, shrinking
from inference.runtime import Runtime
from inference.transformer.blocks import Block, Blocks
from inference.transformer.graphs import Graphs

GPU_BATCH_TOKENS = 16_384
# A few texts take a GPU less time than launching their kernels does, so those are replayed from graphs.
GRAPH_TEXTS = 8
GRAPH_LENGTH_STEP = 64
LENGTH_STEP = 8  # The fast kernels want rows aligned to 16 bytes.

Work = Callable[[Tensor, Blocks], Tensor]


class Stage:
    """`work` gives a row for each token or, if `pools`, for each text. Its weights must stay where they are."""

    def __init__(self, work: Work, runtime: Runtime, *, pools: bool = False) -> None:
        self._work, self._runtime, self._pools = work, runtime, pools
        self.graphs = Graphs(self._work_on_padded) if runtime.device.type == "cuda" else None

    def __call__(self, texts: Sequence[Tensor]) -> list[Tensor]:
        """For each text, its rows."""
        # A processor pays for every padded token. A GPU pays more for a kernel for each length.
        run, batch_tokens = (self._padded, GPU_BATCH_TOKENS) if self._runtime.is_gpu else (self._packed, BATCH_TOKENS)
        done: dict[int, Tensor] = {}
        for batch in by_length([text.shape[0] for text in texts], batch_tokens):
            done.update(zip(batch, shrinking(run, [texts[index] for index in batch]), strict=True))
        return [done[index] for index in range(len(texts))]

    def _packed(self, texts: Sequence[Tensor]) -> Sequence[Tensor]:
        lengths = [len(text) for text in texts]
        blocks = [Block(len(list(alike)), length) for length, alike in groupby(lengths)]
        return torch.split(self._work(torch.cat(list(texts)), blocks), 1 if self._pools else lengths)

    def _padded(self, texts: Sequence[Tensor]) -> Sequence[Tensor]:
        if (output := self._replayed(texts)) is None:
            output = self._work_on_padded(*pad(texts, self._runtime.device, LENGTH_STEP))
        if self._pools:
            return output.unbind()
        return [rows[: len(text)] for text, rows in zip(texts, output, strict=True)]

    def _replayed(self, texts: Sequence[Tensor]) -> Tensor | None:
        if self.graphs and len(texts) <= GRAPH_TEXTS and torch.is_inference_mode_enabled():
            filled = [*texts, *[texts[0]] * (GRAPH_TEXTS - len(texts))]
            # A graph takes the same memory for fewer texts, so halving the batch would not help.
            with suppress(torch.OutOfMemoryError):
                return self.graphs(*pad(filled, self._runtime.device, GRAPH_LENGTH_STEP))[: len(texts)]
        return None

    def _work_on_padded(self, padded: Tensor, real: Tensor) -> Tensor:
        mask = torch.zeros_like(real, dtype=self._runtime.dtype).masked_fill(~real, -torch.inf)
        texts, length = real.shape
        rows = self._work(padded.flatten(0, 1), [Block(texts, length, mask[:, None, None])])
        return rows.view(texts, -1, *rows.shape[1:])
