"""Labelled queues as a base model read them: numbers only, and enough to train and judge any patch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields

import safetensors.torch
import torch
from torch import Tensor

from inference.labels import Verdict
from inference.learning.patch import SIGNS, View, view_of
from inference.see.model import See
from inference.see.stopping import may_answer, read_until_sure
from inference.training.examples import Example
from inference.training.stage_one import pooled_states

CODES = SIGNS | {Verdict.UNVERIFIED: 2.0}  # Of labels. No answer has the last.


@dataclass(frozen=True)
class States:
    """Of each queue, the steps at which the model may answer, or else its last. Rows are in the order read."""

    labels: Tensor  # One code for each queue. The other fields have a row for each step.
    queues: Tensor
    may_answer: Tensor
    contents: Tensor
    leanings: Tensor
    signs: Tensor
    logits: Tensor

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def view(self) -> View:
        return View(self.contents, self.leanings, self.signs, self.logits)

    @property
    def is_right(self) -> Tensor:
        return self.signs == self.labels[self.queues]

    def rows(self, kept: Tensor) -> States:
        """Every queue stays, with its kept rows only."""
        return States(**{name: values if name == "labels" else values[kept] for name, values in vars(self).items()})

    def first_rows(self) -> States:
        return self.rows(self.queues.diff(prepend=torch.tensor([-1])) > 0)

    def to_bytes(self) -> bytes:
        return safetensors.torch.save(vars(self))

    @classmethod
    def from_bytes(cls, data: bytes) -> States:
        return cls(**safetensors.torch.load(data))

    @classmethod
    def joined(cls, parts: Sequence[States]) -> States:
        columns = {field.name: torch.cat([getattr(part, field.name) for part in parts]) for field in fields(cls)}
        counts = torch.tensor([len(part) for part in parts])
        columns["queues"] += (counts.cumsum(0) - counts).repeat_interleave(torch.tensor([len(p.queues) for p in parts]))
        return cls(**columns)


@torch.no_grad()
def read(model: See, example: Example) -> States:
    """Encodes an item at a time, so that a check never waits long for the processor."""
    texts = [model.encoder.text(example.text, item.text) for item in example.evidence[: model.config.steps]]
    [states] = record(model, [[model.encoder([text])[0] for text in texts]], [example.label])
    return states


@torch.no_grad()
def record(model: See, queues: Sequence[Sequence[Tensor]], labels: Sequence[Verdict]) -> list[States]:
    """From the encoder's output for each item. Every queue needs at least one."""
    never_sure = model.config.model_copy(update={"threshold": math.inf})
    recorded = []
    for features, pooled, label in zip(queues, pooled_states(model, None, queues), labels, strict=True):
        available = len(features)
        steps = read_until_sure(never_sure, model.assess(model.trace(pooled, features, available)), available).steps
        allowed = torch.tensor([may_answer(never_sure, steps[: at + 1], available) for at in range(len(steps))])
        view = view_of(torch.cat(list(features[: len(steps)])), steps)
        columns = view._replace(contents=view.contents.half())._asdict()
        whole = States(torch.tensor([CODES[label]]), torch.zeros(len(steps), dtype=torch.long), allowed, **columns)
        recorded.append(whole.rows(allowed if allowed.any() else torch.tensor([-1])))
    return recorded
