"""Stage two: the assessor, with all else frozen, and then the threshold."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from inference.labels import Verdict
from inference.see.assessor import assessor_inputs
from inference.see.config import SeeConfig
from inference.see.model import See, Trace
from inference.see.stopping import Step, may_answer
from inference.training.examples import Example
from inference.training.scores import Scores, replay
from inference.training.traces import assess_all

# Stricter than the 90% and 5% that we promise: a threshold fitted to one sample does worse on the next.
WANTED_PRECISION = 0.92
WANTED_TRUE_CALLED_FALSE = 0.04
FEWEST_VERDICTS = 20  # A handful can all be right by luck.
THRESHOLDS = tuple(float(value) for value in np.arange(500, 1000, 5) / 1000)
WEIGHT_PENALTY = 0.5
SOLVER_ITERATIONS = 200


def train_assessor(model: See, traces: Sequence[Trace], examples: Sequence[Example]) -> None:
    config, labels = model.config, [example.label for example in examples]
    inputs = torch.cat([assessor_inputs(config, *trace) for trace in traces])
    if config.calibrated:
        targets, weights = (
            column.to(inputs.device) for column in _rightness(config, assess_all(model, traces), labels)
        )
    else:
        # The paper's equation 6: with two classes, 1 - |y - ŷ| is the probability given to the right one.
        rows = zip(traces, labels, strict=True)
        targets = torch.cat([trace.probabilities[:, config.classes.index(label)] for trace, label in rows])
    score = model.assessor.score
    torch.nn.init.zeros_(score.weight)
    torch.nn.init.zeros_(score.bias)
    solver = torch.optim.LBFGS(score.parameters(), max_iter=SOLVER_ITERATIONS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        solver.zero_grad()
        logits = model.assessor(inputs)
        if config.calibrated:
            misfit = functional.binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
        else:
            misfit = functional.l1_loss(logits.sigmoid(), targets, reduction="sum")
        total = (misfit + WEIGHT_PENALTY * score.weight.square().sum()) / len(traces)
        total.backward()
        return total

    solver.step(loss)


def _rightness(config: SeeConfig, queues: Sequence[Sequence[Step]], labels: Sequence[Verdict]) -> tuple[Tensor, Tensor]:
    """Whether each step's answer is right. Only steps that may answer count."""
    targets: list[float] = []
    weights: list[float] = []
    for steps, label in zip(queues, labels, strict=True):
        allowed = [may_answer(config, steps[: read + 1], len(steps)) for read in range(len(steps))]
        targets += [float(step.answer is label) for step in steps]
        weights += map(float, allowed)
    # Platt's smoothing: a small sample with no mistake in it must not read as certainty.
    return (torch.tensor(targets) * sum(weights) + 1) / (sum(weights) + 2), torch.tensor(weights)


def choose_threshold(config: SeeConfig, queues: Sequence[Sequence[Step]], examples: Sequence[Example]) -> float:
    """The paper's way: the best accuracy. A model that abstains: the most answers that are still precise enough."""
    labels = [example.label for example in examples]
    if not config.abstains:
        return max(THRESHOLDS, key=lambda threshold: Scores(labels, replay(config, queues, threshold)).accuracy)
    # Each source is judged alone, so that easy claims cannot carry hard ones.
    sources = [
        [row for row, example in enumerate(examples) if example.source == source]
        for source in {example.source for example in examples}
    ]
    for threshold in THRESHOLDS:
        outcomes = replay(config, queues, threshold)
        scores = [Scores([labels[row] for row in rows], [outcomes[row] for row in rows]) for rows in sources]
        if sum(each.precision().total for each in scores) >= FEWEST_VERDICTS and all(map(_is_trustworthy, scores)):
            return threshold
    return 1.0


def _is_trustworthy(scores: Scores) -> bool:
    right, called_false = scores.precision(), scores.called(Verdict.TRUE, Verdict.FALSE)
    is_precise = right.count >= WANTED_PRECISION * right.total
    return is_precise and called_false.count <= WANTED_TRUE_CALLED_FALSE * called_false.total


def set_threshold(model: See, traces: Sequence[Trace], examples: Sequence[Example]) -> None:
    threshold = choose_threshold(model.config, assess_all(model, traces), examples)
    model.config = model.config.model_copy(update={"threshold": threshold})


def set_giving_up(model: See, traces: Sequence[Trace]) -> None:
    """Giving up can lose only a `mixed`, so a model that is never sure of one may do it."""
    config = model.config.model_copy(update={"gives_up": False})
    says_mixed = any(outcome.verdict is Verdict.MIXED for outcome in replay(config, assess_all(model, traces)))
    model.config = config.model_copy(update={"gives_up": config.joint and not says_mixed})
