"""SEE's encoder: shared frozen layers below, adapted layers on top."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn

from inference.backbone import PAIR_MARKERS, Backbone, Text
from inference.batching import pad, sent
from inference.labels import Stance
from inference.relative_attention import MAX_TOKENS
from inference.see.adapters import AdaptedLinear, with_adapters
from inference.see.config import SeeConfig
from inference.see.glance import Glance, impressions_of
from inference.see.guards import SETTLES_NOTHING, overrulings
from inference.transformer.blocks import Blocks, split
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
        self.feature_width = backbone.width + len(STANCES)  # Of a jointly encoded item.
        self.glance = Glance(backbone.width, self.feature_width) if config.glance_layers else None
        self._build_stages()

    def add_glance(self, glance: Glance, layers: int) -> None:
        self.glance = glance.to(self.backbone.runtime.device)
        self.config = self.config.model_copy(update={"glance_layers": layers})
        self._build_stages()

    def text(self, claim: str, item: str) -> Text:
        return (item, claim) if self.config.joint else item

    def forward(self, texts: Sequence[Text]) -> list[Tensor]:
        tokens = self.tokenize(texts)
        if self.glance is None:
            features = self.read_whole(tokens)
        elif self.backbone.runtime.is_gpu:
            features = self._in_one_pass(tokens)
        else:
            features = self._glance_then_read(self.glance, tokens)
        if not self.config.joint:
            return features
        limit = self.read_tokens
        whole = [ids.shape[0] < limit or self.fits(text, limit) for text, ids in zip(texts, tokens, strict=True)]
        return _guarded(texts, features, whole)

    def tokenize(self, texts: Sequence[Text]) -> list[Tensor]:
        return self.backbone.tokenize_all(texts, self.read_tokens)

    def read_whole(self, tokens: Sequence[Tensor]) -> list[Tensor]:
        return self.finish(self.backbone.encode(tokens, self.frozen_depth))

    def impressions(self, tokens: Sequence[Tensor], states: Sequence[Tensor]) -> Tensor:
        device = self.backbone.runtime.device
        return impressions_of(pad(tokens, device)[0], pad(states, device)[0], self.backbone.separator)

    def _glance_then_read(self, glance: Glance, tokens: Sequence[Tensor]) -> list[Tensor]:
        early = self.backbone.encode(tokens, self.config.glance_layers)
        passed = glance.passes_over(self.impressions(tokens, early)).tolist()
        read = iter(self._after_glance([state for state, over in zip(early, passed, strict=True) if not over]))
        return [glance.stand_in.data if over else next(read) for over in passed]

    def _glance_while_reading(self, ids: Tensor, blocks: Blocks) -> Tensor:
        """The same outcome. A GPU loses more by stopping to ask which items are left than it spends on the rest."""
        assert self.glance
        early = self.backbone.run(self.config.glance_layers, ids, blocks)
        [pairs], [states] = split(ids, blocks), split(early, blocks)
        passed = self.glance.passes_over(impressions_of(pairs, states, self.backbone.separator))
        return self.glance.stand_in.where(passed[:, None], self._run_from(self.config.glance_layers, early, blocks))

    def guarded(self, texts: Sequence[Text], features: Sequence[Tensor]) -> list[Tensor]:
        return _guarded(texts, features, [self.fits(text, self.read_tokens) for text in texts])

    def fits(self, pair: Text, max_tokens: int) -> bool:
        return sum(map(self.backbone.count_tokens, pair)) + PAIR_MARKERS <= max_tokens

    def finish(self, frozen_states: Sequence[Tensor]) -> list[Tensor]:
        """Runs the adapted layers: for each text, the rows that a decoder attends to."""
        return self._adapted(frozen_states) if self.layers else list(frozen_states)

    def merge_adapters(self) -> None:
        for module in list(self.modules()):
            if isinstance(module, AdaptedLinear):
                module.merge()
        self._build_stages()  # Recorded graphs would still read the old weights.

    def _build_stages(self) -> None:
        self._in_one_pass = Stage(self._glance_while_reading, self.backbone.runtime, pools=True)
        self._adapted, self._after_glance = (
            Stage(partial(self._run_from, depth), self.backbone.runtime, pools=self.config.joint)
            for depth in (self.frozen_depth, self.config.glance_layers)
        )

    def _run_from(self, depth: int, rows: Tensor, blocks: Blocks) -> Tensor:
        layers = [*self.backbone.layers[depth : self.frozen_depth], *self.layers]
        rows = run_layers(layers, rows, blocks, first_only=self.config.joint)
        return torch.cat([rows, self.stance_head(rows)], -1).float() if self.config.joint else rows


def _guarded(pairs: Sequence[Text], features: Sequence[Tensor], whole: Sequence[bool]) -> list[Tensor]:
    if not features:
        return []
    stacked = torch.stack(list(features))
    logits = stance_logits(stacked)
    # The end of an item that was cut may reverse its beginning, as a debunk's does.
    cut = dict.fromkeys(Stance, SETTLES_NOTHING)
    # Before the stances are asked for, as a GPU is still at work on them.
    guards = [overrulings(pair[1], pair[0]) if fits else cut for pair, fits in zip(pairs, whole, strict=True)]
    stances = [STANCES[number] for number in logits.argmax(-1).tolist()]
    overruled = {row: guards[row][stance] for row, stance in enumerate(stances) if stance in guards[row]}
    if overruled:
        logits[sent(list(overruled), logits.device)] = sent(list(overruled.values()), logits.device).log()
    return list(stacked.unbind())
