"""SEE's encoder: shared frozen layers below, adapted layers on top."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from inference.backbone import PAIR_MARKERS, Backbone, Text, run_layers, run_to_first_token
from inference.batching import by_length, pad
from inference.labels import Stance
from inference.relative_attention import MAX_TOKENS
from inference.see.adapters import AdaptedLinear, with_adapters
from inference.see.config import SeeConfig
from inference.see.guards import SETTLES_NOTHING, overrule

STANCES = tuple(Stance)
# Smaller than for the frozen layers: a training step holds few texts, of very different lengths.
BATCH_TOKENS = 640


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
        if not self.layers:
            return list(frozen_states)
        features: dict[int, Tensor] = {}
        for batch in by_length([len(state) for state in frozen_states], BATCH_TOKENS):
            hidden, mask = pad([frozen_states[index] for index in batch], self.backbone.runtime.device)
            if self.config.joint:
                pooled = run_to_first_token(list(self.layers), hidden, mask)
                rows = list(torch.cat([pooled, self.stance_head(pooled)], -1).float()[:, None])
            else:
                rows = [row[real] for row, real in zip(run_layers(self.layers, hidden, mask), mask, strict=True)]
            features.update(zip(batch, rows, strict=True))
        return [features[index] for index in range(len(frozen_states))]

    def merge_adapters(self) -> None:
        for module in self.modules():
            if isinstance(module, AdaptedLinear):
                module.merge()
