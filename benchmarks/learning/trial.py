"""One retraining, measured on claims of the same field that it never saw."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from benchmarks.learning.fields import Case, Feed, split, training_and_held_out
from inference.learning.candidate import train_candidate
from inference.learning.figures import Tally
from inference.learning.gate import confidences, tally
from inference.learning.reference import Reference


@dataclass(frozen=True)
class Trial:
    shipped: Tally
    candidate: Tally
    wrong_at_same_coverage: int  # With the candidate's threshold moved until it answers as many as the shipped model.
    rejection: str

    @property
    def is_less_precise(self) -> bool:
        return self.candidate.wrong * self.shipped.right > self.shipped.wrong * self.candidate.right

    @property
    def is_worse(self) -> bool:
        """Less precise, or it loses more right verdicts than wrong ones."""
        before, after = self.shipped, self.candidate
        return self.is_less_precise or after.right - after.wrong < before.right - before.wrong


def run_trial(
    cases: Sequence[Case], feed: Feed, count: int, seed: int, reference: Reference, threshold: float
) -> Trial:
    chance = random.Random(seed)
    pool, measured = split(cases, chance)
    training, held_out = training_and_held_out(feed(pool, chance)[:count], seed)
    candidate = train_candidate(training, held_out, reference, None, threshold)
    shipped = tally(measured, None, threshold)
    best = torch.zeros(len(measured)).scatter_reduce(0, measured.queues, confidences(measured, candidate.patch), "amax")
    matched = float(best.topk(shipped.right + shipped.wrong).values[-1])
    return Trial(
        shipped,
        tally(measured, candidate.patch, threshold),
        tally(measured, candidate.patch, matched).wrong,
        candidate.rejection,
    )
