"""Stage two for the shipped model.

Only AVeriTeC's dev claims come with raw search results, so the assessor and the threshold must learn
from them. Each of those claims is therefore reported with an assessor and threshold fitted without it.
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.corpora.neighbours import near_copy_groups
from benchmarks.shipped import glance
from inference.see.config import SeeConfig
from inference.see.model import See
from inference.see.stopping import Examination, Step, read_until_sure
from inference.training.examples import Example
from inference.training.stage_two import set_giving_up, set_threshold, train_assessor
from inference.training.traces import assess_all, trace_all
from inference.training.trainer import Trainer

FOLDS = 5
THRESHOLD_SOURCES = (
    "averitec",
    "retrieved",
)  # Real claims. The other sources are easier, and only inform the assessor.


@dataclass(frozen=True)
class Reading:
    """One claim's recorded steps, with the configuration that holds its threshold."""

    example: Example
    steps: list[Step]
    config: SeeConfig

    def outcome(self, **changes: float) -> Examination:
        return read_until_sure(self.config.model_copy(update=changes), self.steps, len(self.steps))


class Calibration:
    def __init__(self, trainer: Trainer, validation: Sequence[Example], dev_sets: Sequence[Sequence[Example]]) -> None:
        """Each of `dev_sets` holds the same claims in the same order."""
        self._trainer = trainer
        self.shipped = self._fitted([*validation, *(example for examples in dev_sets for example in examples)])
        self._fold_of = [group % FOLDS for group in near_copy_groups(dev_sets[0])]
        rows = [row for examples in dev_sets for row in zip(examples, self._fold_of, strict=True)]
        self.folds = [
            self._fitted([*validation, *(example for example, own in rows if own != fold)]) for fold in range(FOLDS)
        ]

    def add_shortcuts(self, training: Sequence[Example], validation: Sequence[Example], seed: int) -> None:
        """No dev claim has a say in them, and the assessors and thresholds stay as they are."""
        model, features = self._trainer.model, self._trainer.features
        model.encoder.add_glance(glance.fit_glance(features, training, validation, seed), glance.LAYERS)
        traces = trace_all(model, features, validation)
        for each in (self.shipped, *self.folds):
            each.config = each.config.model_copy(update={"glance_layers": glance.LAYERS})
            set_giving_up(each, traces)

    def out_of_fold(self, examples: Sequence[Example]) -> list[Reading]:
        """`examples` are the dev claims in order, with any evidence."""
        self._trainer.features.finish(examples)
        folds = [
            iter(
                self._read(
                    model, [example for example, own in zip(examples, self._fold_of, strict=True) if own == fold]
                )
            )
            for fold, model in enumerate(self.folds)
        ]
        return [next(folds[fold]) for fold in self._fold_of]

    def as_shipped(self, examples: Sequence[Example]) -> list[Reading]:
        return self._read(self.shipped, examples)

    def _read(self, model: See, examples: Sequence[Example]) -> list[Reading]:
        queues = assess_all(model, trace_all(model, self._trainer.features, examples))
        return [Reading(example, steps, model.config) for example, steps in zip(examples, queues, strict=True)]

    def _fitted(self, examples: Sequence[Example]) -> See:
        model = copy.copy(self._trainer.model)
        model._modules = {**model._modules, "assessor": copy.deepcopy(model.assessor)}
        traces = trace_all(model, self._trainer.features, examples)
        train_assessor(model, traces, examples)
        real = [row for row, example in enumerate(examples) if example.source in THRESHOLD_SOURCES]
        set_threshold(model, [traces[row] for row in real], [examples[row] for row in real])
        return model
