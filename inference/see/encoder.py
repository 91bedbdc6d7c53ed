"""SEE's encoder: shared frozen layers below, adapted layers on top."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from inference.backbone import PAIR_MARKERS, Backbone, Text
from inference.labels import Stance
from inference.relative_attention import MAX_TOKENS
from inference.see.adapters import AdaptedLinear, with_adapters
from inference.see.config import SeeConfig
from inference.see.guards import SETTLES_NOTHING, overrule
from inference.transformer.blocks import Blocks
from inference.transformer.layers import run_layers
from inference.transformer.stage import Stage

STANCES = tuple(Stance)


def item_text(title: str, snippet: str | None) -> str:
    return " ".join(f"{title} {snippet or ''}".split())


def stance_logits(features: Tensor) -> Tensor:
    """A jointly encoded item is one row: its pooled state, then these."""
    return features[..., 0, -len(STANCES) :]


class Encoder(nn.Module):
    def __init__(self, config: SeeConfig, backbone: Backbone) -> None:
        super().__init__()
        if not int(config.joint) <= config.tuned_layers <= len(backbone.layers):
            raise ValueError(f"tuned layers must be from {int(config.joint)} to {len(backbone.layers)}")
        self.config = config
        self.backbone = backbone
        # Tuning cuts pairs shorter, to save time.
        self.read_tokens = MAX_TOKENS if config.joint else config.max_tokens
        self.frozen_depth = len(backbone.layers) - config.tuned_layers
        self.layers = nn.ModuleList(
            with_adapters(layer, config.adapter_rank) for layer in backbone.layers[self.frozen_depth :]
        )
        if config.joint:
            if backbone.entailment_head is None:
                raise ValueError(f"{backbone.name} was not trained for entailment")
            self.stance_head = with_adapters(backbone.entailment_head, config.adapter_rank)
        self._adapted = self._stage()

    def text(self, claim: str, item: str) -> Text:
        return (item, claim) if self.config.joint else item

    def forward(self, texts: Sequence[Text]) -> list[Tensor]:
        return list(map(self.guarded, texts, self.unguarded(texts)))

    def unguarded(self, texts: Sequence[Text]) -> list[Tensor]:
        tokens = [self.backbone.tokenize(text, self.read_tokens) for text in texts]
        return self.finish(self.backbone.encode(tokens, self.frozen_depth))

    def guarded(self, text: Text, features: Tensor) -> Tensor:
        if isinstance(text, str):
            return features
        item, claim = text
        stance = STANCES[int(stance_logits(features).argmax())]
        # The end of an item that was cut may reverse its beginning, as a debunk's does.
        overruled = overrule(claim, item, stance) if self.fits(text, self.read_tokens) else SETTLES_NOTHING
        if overruled is None:
            return features
        return torch.cat([features[:, : -len(STANCES)], features.new_tensor([overruled]).log()], -1)

    def fits(self, pair: Text, max_tokens: int) -> bool:
        return sum(map(self.backbone.count_tokens, pair)) + PAIR_MARKERS <= max_tokens

    def finish(self, frozen_states: Sequence[Tensor]) -> list[Tensor]:
        """Runs the adapted layers: for each text, the rows that a decoder attends to."""
        return self._adapted(frozen_states) if self.layers else list(frozen_states)

    def merge_adapters(self) -> None:
        for module in list(self.modules()):
            if isinstance(module, AdaptedLinear):
                module.merge()
        self._adapted = self._stage()  # Recorded graphs would still read the old weights.

    def _stage(self) -> Stage:
        return Stage(self._run, self.backbone.runtime, pools=self.config.joint)

    def _run(self, rows: Tensor, blocks: Blocks) -> Tensor:
        rows = run_layers(list(self.layers), rows, blocks, first_only=self.config.joint)
        return torch.cat([rows, self.stance_head(rows)], -1).float() if self.config.joint else rows
