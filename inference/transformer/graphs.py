"""CUDA graphs: a function's kernels are recorded once for each shape, and then launched in one call."""

import logging
import threading
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

log = logging.getLogger(__name__)

# A recording begins by waiting for the whole card, which would break any other that is under way.
_ONE_RECORDING = threading.Lock()


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    inputs: list[Tensor]
    output: Tensor


class Graphs:
    """Safe to call from several threads. A shape that cannot be recorded runs as usual."""

    def __init__(self, work: Callable[..., Tensor]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self.recordings: dict[torch.Size, _Recording | None] = {}

    def __call__(self, *inputs: Tensor) -> Tensor:
        shape = inputs[0].shape
        with self._lock:
            if shape not in self.recordings:
                with _ONE_RECORDING:
                    self.recordings[shape] = self._record([tensor.clone() for tensor in inputs])
            if (recording := self.recordings[shape]) is None:
                return self._work(*inputs)
            for held, given in zip(recording.inputs, inputs, strict=True):
                held.copy_(given)
            recording.graph.replay()
            return recording.output.clone()

    def _record(self, inputs: list[Tensor]) -> _Recording | None:
        self._work(*inputs)  # Libraries set themselves up in a first call, which they may not do while recording.
        try:
            graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream(inputs[0].device)
            # The outer block restores the stream even if a broken recording fails to.
            with torch.cuda.stream(stream), torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
                output = self._work(*inputs)
        except torch.OutOfMemoryError:
            raise  # There may be room another time.
        except RuntimeError as error:
            log.warning("A CUDA graph could not be recorded, so small batches will be slower: %s", error)
            return None
        return _Recording(graph, inputs, output)
