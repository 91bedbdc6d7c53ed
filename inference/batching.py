"""Batches: of similar length so that little is spent on padding, and smaller when memory runs out."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

BATCH_TOKENS = 1024


def by_length(lengths: Sequence[int], batch_tokens: int = BATCH_TOKENS) -> Iterator[list[int]]:
    """Indices in batches, shortest first, each at most `batch_tokens` once padded."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > batch_tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def pad(rows: Sequence[Tensor], device: torch.device, length_step: int = 1) -> tuple[Tensor, Tensor]:
    """The rows as one tensor, and a mask that is true on real tokens."""
    # `pad_sequence` would launch a kernel for each row.
    lengths = np.array([row.shape[0] for row in rows])
    real = np.arange(lengths.max() + -lengths.max() % length_step) < lengths[:, None]
    tokens = torch.cat(list(rows))
    if not real.all():
        places = sent(np.flatnonzero(real), tokens.device)
        tokens = tokens.new_zeros(real.size, *tokens.shape[1:]).index_copy_(0, places, tokens)
    return sent(tokens.unflatten(0, real.shape), device), sent(real, device)


def sent(values: ArrayLike | Tensor, device: torch.device) -> Tensor:
    """On the device, without waiting for a CUDA card to finish its earlier work."""
    return torch.as_tensor(values).to(device, non_blocking=device.type == "cuda")


def shrinking[Job, Done](work: Callable[[Sequence[Job]], Sequence[Done]], jobs: Sequence[Job]) -> list[Done]:
    """Halves a batch that runs out of GPU memory, until it fits. `work` must be safe to repeat."""
    try:
        return list(work(jobs))
    except torch.OutOfMemoryError:
        if len(jobs) == 1:
            raise
    # Outside the handler, whose traceback would keep the failed batch's tensors.
    half = len(jobs) // 2
    return shrinking(work, jobs[:half]) + shrinking(work, jobs[half:])
