"""A base model's replay examples and fixed test set."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, fields

import safetensors.torch
import torch

from inference.learning.base import WEIGHTS
from inference.learning.states import States
from inference.see.model import See

SHIPPED_REFERENCE = WEIGHTS / "see-reference.safetensors"


def fingerprint(model: See) -> bytes:
    """Of the weights that states depend on. The threshold is not among them."""
    return hashlib.sha256(safetensors.torch.save(model.trained_weights())).digest()


@dataclass(frozen=True)
class Reference:
    made_for: bytes  # A `fingerprint`.
    replay: States
    test: States

    @classmethod
    def of(cls, model: See, replay: Sequence[States], test: Sequence[States]) -> Reference:
        tested = States.joined(test)
        return cls(fingerprint(model), States.joined(replay), tested.rows(tested.may_answer))

    def without_test(self) -> Reference:
        """For another base model: near enough to replay, but no measure of it."""
        empty = States(**{name: values[:0] for name, values in vars(self.test).items()})
        return Reference(self.made_for, self.replay, empty)

    def to_bytes(self) -> bytes:
        parts = {"replay": self.replay, "test": self.test}
        tensors = {f"{part}.{name}": values for part, states in parts.items() for name, values in vars(states).items()}
        return safetensors.torch.save(tensors | {"made_for": torch.tensor(list(self.made_for), dtype=torch.uint8)})

    @classmethod
    def from_bytes(cls, data: bytes) -> Reference:
        tensors = safetensors.torch.load(data)
        replay, test = (
            States(**{field.name: tensors[f"{part}.{field.name}"] for field in fields(States)})
            for part in ("replay", "test")
        )
        return cls(bytes(tensors["made_for"].tolist()), replay, test)

    @classmethod
    def shipped(cls) -> Reference:
        return cls.from_bytes(SHIPPED_REFERENCE.read_bytes())
