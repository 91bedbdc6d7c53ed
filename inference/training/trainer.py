"""Both training stages, from labelled claims to a model with its threshold."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from inference.backbone import Backbone
from inference.see.config import SeeConfig
from inference.see.model import See
from inference.training import stage_one
from inference.training.examples import Example
from inference.training.features import Features
from inference.training.loop import Schedule
from inference.training.stage_two import set_giving_up, set_threshold, train_assessor
from inference.training.traces import trace_all


@dataclass(frozen=True)
class Recipe:
    cascade: Schedule
    encoder: Schedule | None = None  # Only a joint encoder is tuned on its own.

    def with_epochs(self, epochs: int | None) -> Recipe:
        """Sets the passes of the costliest phase."""
        if epochs is None:
            return self
        if self.encoder:
            return replace(self, encoder=replace(self.encoder, epochs=epochs))
        return replace(self, cascade=replace(self.cascade, epochs=epochs))


JOINT_RECIPE = Recipe(encoder=Schedule(2, 16, 4e-4), cascade=Schedule(12, 96, 2e-3, weight_decay=0.1))
APART_RECIPE = Recipe(cascade=Schedule(3, 12, 5e-5))


class Trainer:
    """`folder` holds cached states and checkpoints. The same data, settings and seed resume from them."""

    def __init__(self, config: SeeConfig, backbone: Backbone, folder: Path, seed: int, recipe: Recipe) -> None:
        torch.manual_seed(seed)
        self.model = See(config, backbone)
        self.features = Features(self.model.encoder, folder / "states")
        self._folder, self._seed, self._recipe = folder, seed, recipe

    def train(self, training: Sequence[Example], validation: Sequence[Example]) -> See:
        training, validation = self.usable(training), self.usable(validation)
        self.stage_one(training)
        held_out = trace_all(self.model, self.features, validation)
        if self.model.config.calibrated:
            # On its own training claims the model is right too often for their confidence to mean anything.
            train_assessor(self.model, held_out, validation)
        else:
            seen = trace_all(self.model, self.features, training)
            train_assessor(self.model, seen, training)
        set_threshold(self.model, held_out, validation)
        set_giving_up(self.model, held_out)
        return self.model

    def usable(self, examples: Sequence[Example]) -> list[Example]:
        """Those with evidence, each cut to the items that the model reads."""
        config = self.model.config
        if unknown := {example.label for example in examples} - set(config.classes):
            raise ValueError(f"this configuration knows {', '.join(config.classes)}, but not {', '.join(unknown)}")
        usable = [
            example.model_copy(update={"evidence": example.evidence[: config.steps]})
            for example in examples
            if example.evidence
        ]
        if not usable:
            raise ValueError("training and validation each need claims with evidence")
        return usable

    def stage_one(self, training: Sequence[Example]) -> None:
        model, features, recipe = self.model, self.features, self._recipe
        features.cache_frozen_states(training)
        if recipe.encoder:
            checkpoint = self._checkpoint("tuning-the-encoder", training, recipe.encoder)
            stage_one.tune_encoder(model, features, training, recipe.encoder, self._seed, checkpoint)
            model.encoder.merge_adapters()
            features.finish(training)
        train_cascade = stage_one.train_joint_cascade if model.config.joint else stage_one.train_cascade_and_encoder
        checkpoint = self._checkpoint("training-the-decoders", training, recipe)
        model.cascade.train()
        train_cascade(model, features, training, recipe.cascade, self._seed, checkpoint)
        model.eval().encoder.merge_adapters()

    def _checkpoint(self, phase: str, training: Sequence[Example], settings: object) -> Path:
        run = repr((self.model.config, self._seed, settings, training))
        return self._folder / "checkpoints" / hashlib.sha256(run.encode()).hexdigest()[:16] / f"{phase}.pt"
