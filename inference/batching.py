"""Batches: of similar length so that little is spent on padding, and smaller when memory runs out."""

from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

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


def pad(rows: Sequence[Tensor], device: torch.device) -> tuple[Tensor, Tensor]:
    """The rows as one tensor, and a mask that is true on real tokens."""
    padded = pad_sequence(list(rows), batch_first=True).to(device)
    lengths = torch.tensor([len(row) for row in rows], device=device)
    return padded, torch.arange(padded.shape[1], device=device) < lengths[:, None]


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
