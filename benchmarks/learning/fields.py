"""Two fields that the shipped model has not seen, and the corrections that a maintainer might make in them."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from benchmarks.corpora import public
from benchmarks.corpora.neighbours import near_copy_groups
from benchmarks.learning.reference import record_all
from inference.labels import Verdict
from inference.learning.candidate import is_held_out
from inference.learning.gate import tally
from inference.learning.states import CODES, States
from inference.see.model import See
from inference.training.examples import Example
from inference.training.features import Features

COVID_FACT_CLAIMS = 2400  # As many as two cores encode in a few minutes.
ONE_FOR_DESIGN_IN = 3
MEASURED_SHARE = 0.4
FLIPPED_SHARE = 1 / 3


@dataclass(frozen=True)
class Case:
    group: int  # Shared by near copies of a claim, which stay on one side of every split.
    states: States
    is_mistake: bool  # The shipped model's verdict, `unverified` included, is not the label.
    is_wrong_verdict: bool


Feed = Callable[[Sequence[Case], random.Random], list[Case]]


def read_fields(model: See, features: Features, data: Path, for_design: bool) -> dict[str, list[Case]]:
    """The claims that retraining was designed on, or else those that it is reported on."""

    def cases(examples: Sequence[Example]) -> list[Case]:
        rows = zip(near_copy_groups(examples), record_all(model, features, examples), strict=True)
        return [_case(int(group), states, model.config.threshold) for group, states in rows]

    covid_fact = cases(random.Random(0).sample(public.covid_fact(data), COVID_FACT_CLAIMS))
    return {
        "COVID-Fact": [case for case in covid_fact if (case.group % ONE_FOR_DESIGN_IN == 0) == for_design],
        "HealthVer": cases(public.healthver(data, "dev" if for_design else "test")),
    }


def _case(group: int, states: States, threshold: float) -> Case:
    outcome = tally(states, None, threshold)
    is_missed = not outcome.right and states.labels != CODES[Verdict.UNVERIFIED]
    return Case(group, states, bool(outcome.wrong or is_missed), bool(outcome.wrong))


def split(cases: Sequence[Case], chance: random.Random) -> tuple[list[Case], States]:
    """Claims to draw corrections from, in a random order, and other claims to measure on."""
    groups = sorted({case.group for case in cases})
    measured = set(chance.sample(groups, round(len(groups) * MEASURED_SHARE)))
    pool = [case for case in cases if case.group not in measured]
    chance.shuffle(pool)
    return pool, States.joined([case.states for case in cases if case.group in measured])


def training_and_held_out(corrections: Sequence[Case], seed: int) -> tuple[list[States], list[States]]:
    sides: tuple[list[States], list[States]] = [], []
    for case in corrections:
        sides[is_held_out(f"{seed} {case.group}")].append(case.states)
    return sides


def any_claims(pool: Sequence[Case], _: random.Random) -> list[Case]:
    return list(pool)


def mistakes(pool: Sequence[Case], _: random.Random) -> list[Case]:
    return [case for case in pool if case.is_mistake]


def wrong_verdicts(pool: Sequence[Case], _: random.Random) -> list[Case]:
    return [case for case in pool if case.is_wrong_verdict]


def flipped(feed: Feed) -> Feed:
    """True and false change places, and `unverified` becomes either."""

    def flip(case: Case, chance: random.Random) -> Case:
        labels = case.states.labels
        wrong = -labels if labels.abs() == 1 else torch.tensor([chance.choice([1.0, -1.0])])
        return replace(case, states=replace(case.states, labels=wrong))

    return lambda pool, chance: [
        flip(case, chance) if chance.random() < FLIPPED_SHARE else case for case in feed(pool, chance)
    ]
