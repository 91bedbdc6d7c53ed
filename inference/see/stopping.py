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


UNREAD = Examination(Verdict.UNVERIFIED, (), None)

MayDecide = Callable[[Sequence[Step]], bool]  # Whether the sources read may carry the last step's answer.

# Skipping so few would save little, and they may be the other side.
ALWAYS_READ_THE_LAST = 2

_BOTH_SIDES = {Stance.SUPPORTS, Stance.DISPUTES}
_SIDES_BEHIND = {
    Verdict.TRUE: {Stance.SUPPORTS},
    Verdict.FALSE: {Stance.DISPUTES},
    Verdict.MIXED: _BOTH_SIDES,
}


def read_until_sure(
    config: SeeConfig,
    steps: Iterable[Step],
    available: int,
    may_decide: MayDecide | None = None,
    so_far: Examination = UNREAD,
) -> Examination:
    """Draws from `steps` only as far as it must. `so_far` is the outcome of earlier steps, if it was not final."""
    read, best, overruled = list(so_far.steps), so_far.deciding, so_far.overruled
    for step in steps:
        read.append(step)
        if may_answer(config, read, available):
            if step.confidence < config.threshold:
                if best is None or step.confidence > best.confidence:
                    best = step
            elif may_decide and not may_decide(read):
                overruled = True
            else:
                return Examination(step.answer, tuple(read), step)
        if _gives_up(config, read, available):
            break
    verdict = Verdict.UNVERIFIED if best is None or config.abstains else best.answer
    return Examination(verdict, tuple(read), best, overruled)


def must_read(config: SeeConfig, so_far: Examination, available: int) -> int:
    """How many more items will be read whatever they say, and so can be encoded together."""
    read, unread = so_far.steps, available - len(so_far.steps)
    if (so_far.deciding and so_far.confidence >= config.threshold) or _gives_up(config, read, available):
        return 0
    if not config.joint:
        return min(unread, max(1, config.min_steps - len(read)))
    sided = sum(step.stance is not Stance.NEUTRAL for step in read)
    fewest = max(1, min(config.min_steps, len(_BOTH_SIDES)) - sided)
    return unread if unread - fewest <= ALWAYS_READ_THE_LAST else fewest


def _gives_up(config: SeeConfig, read: Sequence[Step], available: int) -> bool:
    """Once items disagree, no later one can bring a true or a false. Only a `mixed` could still be lost."""
    unread = available - len(read)
    return config.gives_up and unread > ALWAYS_READ_THE_LAST and {step.stance for step in read} >= _BOTH_SIDES


def may_answer(config: SeeConfig, read: Sequence[Step], available: int) -> bool:
    """Early only on enough items that take a side, and never against the stances that the reply will show."""
    if not config.joint:
        return len(read) >= min(config.min_steps, available)
    sides = [step.stance for step in read if step.stance is not Stance.NEUTRAL]
    unread = available - len(read)
    if unread and (len(sides) < config.min_steps or unread <= ALWAYS_READ_THE_LAST):
        return False
    return set(sides) == _SIDES_BEHIND[read[-1].answer]
