"""When to stop reading (the paper's algorithm 2). Serving and evaluation both come through here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from inference.labels import Stance, Verdict
from inference.see.config import SeeConfig


@dataclass(frozen=True)
class Step:
    """The model's view after one more item."""

    stance: Stance | None  # Of that item. None where items are encoded apart from the claim.
    answer: Verdict
    confidence: float
    truth: float  # P(true) / (P(true) + P(false)), for ranking.


@dataclass(frozen=True)
class Examination:
    verdict: Verdict
    steps: tuple[Step, ...]  # Exactly the items that were read.
    deciding: Step | None
    overruled: bool = False  # The model was sure, but the sources did not allow it.

    @property
    def confidence(self) -> float:
        return self.deciding.confidence if self.deciding else 0.0


MayDecide = Callable[[Sequence[Step]], bool]  # Whether the sources read may carry the last step's answer.

# Skipping so few would save little, and they may be the other side.
ALWAYS_READ_THE_LAST = 2

_SIDES_BEHIND = {
    Verdict.TRUE: {Stance.SUPPORTS},
    Verdict.FALSE: {Stance.DISPUTES},
    Verdict.MIXED: {Stance.SUPPORTS, Stance.DISPUTES},
}


def read_until_sure(
    config: SeeConfig, steps: Iterable[Step], available: int, may_decide: MayDecide | None = None
) -> Examination:
    """Draws from `steps` only as far as it must, so a lazy iterable stops the encoder too."""
    read: list[Step] = []
    best: Step | None = None
    overruled = False
    for step in steps:
        read.append(step)
        if not may_answer(config, read, available):
            continue
        if step.confidence < config.threshold:
            if best is None or step.confidence > best.confidence:
                best = step
        elif may_decide and not may_decide(read):
            overruled = True
        else:
            return Examination(step.answer, tuple(read), step)
    verdict = Verdict.UNVERIFIED if best is None or config.abstains else best.answer
    return Examination(verdict, tuple(read), best, overruled)


def may_answer(config: SeeConfig, read: Sequence[Step], available: int) -> bool:
    """Early only on enough items that take a side, and never against the stances that the reply will show."""
    if not config.joint:
        return len(read) >= min(config.min_steps, available)
    sides = [step.stance for step in read if step.stance is not Stance.NEUTRAL]
    unread = available - len(read)
    if unread and (len(sides) < config.min_steps or unread <= ALWAYS_READ_THE_LAST):
        return False
    return set(sides) == _SIDES_BEHIND[read[-1].answer]
