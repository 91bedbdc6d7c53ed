"""A batch is one row for each token. Only attention needs to know where its texts begin and end."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor


class Block(NamedTuple):
    """Neighbouring texts of one length."""

    texts: int
    length: int
    mask: Tensor | None = None  # Added to attention scores, where the texts were padded to that length.


Blocks = Sequence[Block]


def split(rows: Tensor, blocks: Blocks) -> Iterator[Tensor]:
    """Each block's rows, by text and token."""
    parts = rows.split([block.texts * block.length for block in blocks])
    return (part.unflatten(0, (block.texts, block.length)) for part, block in zip(parts, blocks, strict=True))


def first_tokens(rows: Tensor, blocks: Blocks) -> Tensor:
    return torch.cat([part[:, 0] for part in split(rows, blocks)])


def positions(blocks: Blocks, device: torch.device) -> Tensor:
    return torch.cat([torch.arange(block.length, device=device).repeat(block.texts) for block in blocks])
