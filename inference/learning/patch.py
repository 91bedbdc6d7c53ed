"""What retraining adds to the assessor: a shift of its logit, for evidence like that of the corrections."""

from collections.abc import Sequence
from typing import NamedTuple

import safetensors.torch
import torch
from torch import Tensor, nn

from inference.labels import Stance, Verdict
from inference.see.encoder import STANCES
from inference.see.model import See
from inference.see.stopping import Step

# Confidence falls for evidence that is somewhat like the corrections', and rises only for what is very like it.
NEAR_ENOUGH_TO_LOWER = -2.0
NEAR_ENOUGH_TO_RAISE = 5.0
MAX_RAISE = 2.0
# Above what the guards leave of a page that only restates the claim, so that such a page still carries nothing.
CLEAR_STANCE = 0.55
SIGNS = {Verdict.TRUE: 1.0, Verdict.FALSE: -1.0, Verdict.MIXED: 0.0}
SIDE_SIGNS = torch.tensor([1.0, -1.0])  # Of the answers that the two leanings favour.
_SIDES = [STANCES.index(Stance.SUPPORTS), STANCES.index(Stance.DISPUTES)]


class View(NamedTuple):
    """What a patch sees, a row for each step."""

    contents: Tensor  # The encoder's pooled states so far, each counted as far as its item takes a side.
    leanings: Tensor  # The strongest support so far, and the strongest dispute.
    signs: Tensor  # Of the answer.
    logits: Tensor  # Of the base model's confidence.


def view_of(features: Tensor, steps: Sequence[Step]) -> View:
    signs = torch.tensor([SIGNS[step.answer] for step in steps])
    return _view(features.float().cpu(), signs, torch.tensor([step.confidence for step in steps]).logit(1e-6))


def _view(features: Tensor, signs: Tensor, logits: Tensor) -> View:
    contents, stances = features.tensor_split([-len(STANCES)], -1)
    sides = stances.softmax(-1)[..., _SIDES]
    taken = sides.sum(-1, keepdim=True) + 1e-6
    return View((contents * taken).cumsum(-2) / taken.cumsum(-2), sides.cummax(-2).values, signs, logits)


class Patch(NamedTuple):
    """Three units: how true the claim looks, how far the evidence settles it, and how near it is to corrections."""

    weight: Tensor
    bias: Tensor

    def logits(self, view: View) -> Tensor:
        truth, settled, nearness = nn.functional.linear(view.contents.float(), self.weight, self.bias).unbind(-1)
        shift = view.signs * truth + settled
        is_clear = (view.leanings * view.signs[..., None] * SIDE_SIGNS.to(shift.device)).amax(-1) > CLEAR_STANCE
        raised = shift.clamp(0, MAX_RAISE) * (nearness - NEAR_ENOUGH_TO_RAISE).sigmoid() * is_clear
        lowered = shift.clamp(max=0) * (nearness - NEAR_ENOUGH_TO_LOWER).sigmoid()
        return view.logits + raised + lowered

    def narrowed(self, by: float) -> Patch:
        """The same shifts, for evidence that is nearer still to the corrections'."""
        return Patch(self.weight, self.bias - torch.tensor([0.0, 0.0, by]))

    def to_bytes(self) -> bytes:
        return safetensors.torch.save(self._asdict())

    @classmethod
    def from_bytes(cls, data: bytes) -> Patch:
        return cls(**safetensors.torch.load(data))


class Patched(See):
    """Shares every weight with its base model, which it leaves as it is."""

    base: See
    patch: Patch

    def __init__(self, base: See, patch: Patch) -> None:
        vars(self).update(vars(base), base=base, patch=patch)

    def reassess(self, logits: Tensor, answers: Tensor, features: Tensor) -> Tensor:
        signs = logits.new_tensor([SIGNS.get(verdict, 0.0) for verdict in self.config.classes])[answers]
        return Patch(*(part.to(logits.device) for part in self.patch)).logits(_view(features, signs, logits))


def unpatched(model: See) -> See:
    return model.base if isinstance(model, Patched) else model
