"""Evidence queues for stage one, with the verdict that each prefix of a queue warrants."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from inference.labels import Verdict
from inference.see.encoder import STANCES, stance_logits
from inference.training.examples import Example
from inference.training.stance_loss import SIDE_OF

PADDED_SHARE = 0.6
BORROWED_SIDE_SHARE = 0.15
_VERDICT_OF = {side: verdict for verdict, side in SIDE_OF.items()}


@dataclass(frozen=True)
class Entry:
    features: Tensor
    warrants: Verdict  # What this item alone would let a reader say.


def entries_of(example: Example, features: Sequence[Tensor]) -> list[Entry]:
    """Of the unlabelled items, those that the encoder finds most telling stand for the claim's label."""
    side = SIDE_OF.get(example.label)
    strengths = [float(stance_logits(row).softmax(-1)[STANCES.index(side)]) if side else 1.0 for row in features]
    bar = min(0.5, max(strengths))
    entries = []
    for item, row, strength in zip(example.evidence, features, strengths, strict=False):
        unlabelled = example.label if strength >= bar else Verdict.UNVERIFIED
        warrants = unlabelled if item.stance is None else _VERDICT_OF.get(item.stance, Verdict.UNVERIFIED)
        entries.append(Entry(row, warrants))
    return entries


def warranted(entries: Sequence[Entry]) -> list[Verdict]:
    """The target at each step."""
    seen: set[Verdict] = set()
    targets = []
    for entry in entries:
        seen |= {entry.warrants} - {Verdict.UNVERIFIED}
        targets.append(Verdict.MIXED if len(seen) > 1 else next(iter(seen), Verdict.UNVERIFIED))
    return targets


class QueueMixer:
    """Labelled queues are short, and search results are not: without this the later decoders would never train.

    A jointly encoded item holds a relation to its claim, not a topic, so one can be lent to another queue.
    """

    def __init__(self, queues: Sequence[Sequence[Entry]], steps: int) -> None:
        entries = [entry for queue in queues for entry in queue]
        self._idle = [entry for entry in entries if entry.warrants is Verdict.UNVERIFIED]
        self._sided = [entry for entry in entries if entry.warrants in SIDE_OF]
        self._steps = steps

    def mix(self, queue: Sequence[Entry], chance: random.Random) -> list[Entry]:
        mixed = list(queue)
        while self._sided and len(mixed) < self._steps and chance.random() < BORROWED_SIDE_SHARE:
            mixed.append(chance.choice(self._sided))
        if self._idle and chance.random() < PADDED_SHARE:
            mixed += chance.choices(self._idle, k=self._steps - len(mixed))
        chance.shuffle(mixed)
        return mixed
