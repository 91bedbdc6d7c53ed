"""Fits the probe that passes over unrelated items. It learns what the tuned encoder says, on training claims only."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor

from inference.backbone import Text
from inference.labels import Stance
from inference.see.encoder import STANCES, stance_logits
from inference.see.glance import PARTS, Glance
from inference.training.examples import Example
from inference.training.features import Features

LAYERS = 3
TRAINING_ITEMS = 8000
INVERSE_PENALTY = 1e-3
MISSED_SHARE = 0.005  # Of the validation items that take a side.


def fit_glance(features: Features, training: Sequence[Example], validation: Sequence[Example], seed: int) -> Glance:
    features.finish([*training, *validation])
    seen, held_out = ([text for each in split for text in features.items_of(each)] for split in (training, validation))
    seen = random.Random(seed).sample(seen, TRAINING_ITEMS)
    impressions, rows, sided = _read(features, seen)
    mean, spread = impressions.mean(0), impressions.std(0)
    probe = LogisticRegression(C=INVERSE_PENALTY, max_iter=500).fit(((impressions - mean) / spread).numpy(), sided)
    weight = torch.from_numpy(probe.coef_[0]).float() / spread

    held_out_impressions, _, held_out_sided = _read(features, held_out)
    cutoff = np.quantile(held_out_impressions[held_out_sided] @ weight, MISSED_SHARE)
    glance = Glance(len(weight) // PARTS, rows.shape[-1])
    stand_in = rows[(impressions @ weight < cutoff) & ~sided].mean(0)
    glance.load_state_dict({"score.weight": weight[None], "score.bias": torch.tensor([-cutoff]), "stand_in": stand_in})
    return glance


def _read(features: Features, texts: Sequence[Text]) -> tuple[Tensor, Tensor, Tensor]:
    rows = torch.stack(features(texts)).cpu()
    sided = stance_logits(rows).argmax(-1) != STANCES.index(Stance.NEUTRAL)
    return features.impressions(texts, LAYERS).float().cpu(), rows, sided
