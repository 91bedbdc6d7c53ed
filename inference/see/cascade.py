"""The cascade of independent decoders (the paper's equation 2) and the classifier."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from inference.see.config import SeeConfig
from inference.see.encoder import STANCES, stance_logits

MEMORY_TOKENS = 2
CONTENT_DROPOUT = 0.3


class Tokens(NamedTuple):
    states: Tensor  # Batch, token, width.
    mask: Tensor  # True on real tokens.

    def pooled(self) -> Tensor:
        return (self.states * self.mask[..., None]).sum(1) / self.mask.sum(1, keepdim=True)

    def unpadded(self) -> tuple[Tensor, ...]:
        return torch.split(self.states[self.mask], self.mask.sum(1).tolist())

    def select(self, rows: slice | Tensor) -> Tokens:
        return Tokens(self.states[rows], self.mask[rows])


class Cascade(nn.Module):
    def __init__(self, config: SeeConfig, encoder_width: int) -> None:
        super().__init__()
        self.joint = config.joint
        width = config.width
        self.project = nn.Identity() if width == encoder_width else nn.Linear(encoder_width, width)
        if config.joint:
            self.memory = nn.Parameter(torch.randn(MEMORY_TOKENS, width) * 0.1)
            self.project_stance = nn.Linear(2 * len(STANCES), width)
            self.content_dropout = nn.Dropout(CONTENT_DROPOUT)
        self.evidence_norm = nn.LayerNorm(width)
        self.decoders = nn.ModuleList(
            nn.TransformerDecoderLayer(
                width, config.heads, 4 * width, dropout=0.0, activation="gelu", batch_first=True, norm_first=True
            )
            for _ in range(config.steps)
        )
        self.classifier = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, width),
            nn.GELU(),
            nn.Linear(width, width),
            nn.GELU(),
            nn.Linear(width, len(config.classes)),
        )

    def start(self, claims: Tokens | None, count: int) -> Tokens:
        """The state before any evidence. A joint model starts blank, so the claim alone decides nothing."""
        if claims is not None:
            return Tokens(self.project(claims.states), claims.mask)
        states = self.memory.expand(count, -1, -1)
        return Tokens(states, torch.ones_like(states[..., 0], dtype=torch.bool))

    def step(self, index: int, state: Tokens, items: Tokens) -> Tokens:
        evidence = self._evidence(items)
        states = self.decoders[index](
            state.states,
            self.evidence_norm(evidence.states),
            tgt_key_padding_mask=~state.mask,
            memory_key_padding_mask=~evidence.mask,
        )
        return Tokens(states, state.mask)

    def _evidence(self, items: Tokens) -> Tokens:
        if not self.joint:
            return Tokens(self.project(items.states), items.mask)
        content = self.project(self.content_dropout(items.states[:, 0, : -len(STANCES)]))
        logits = stance_logits(items.states)
        stance = self.project_stance(torch.cat([logits.softmax(-1), logits.log_softmax(-1) / 4], -1))
        return Tokens(torch.stack([content, stance], 1), items.mask.expand(-1, 2))
