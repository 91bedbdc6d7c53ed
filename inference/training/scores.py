"""How good a set of verdicts is. The main figure is `precision` for a model that abstains, else `accuracy`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.stats import binomtest
from sklearn import metrics

from inference.labels import Verdict
from inference.see.config import SeeConfig
from inference.see.stopping import Examination, Step, read_until_sure

CALIBRATION_BINS = 10
DECISIVE = (Verdict.TRUE, Verdict.FALSE)


@dataclass(frozen=True)
class Share:
    count: int
    total: int

    @classmethod
    def of(cls, outcomes: Sequence[bool]) -> Share:
        return cls(sum(outcomes), len(outcomes))

    @property
    def value(self) -> float:
        return self.count / self.total if self.total else float("nan")

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        bounds = binomtest(self.count, self.total).proportion_ci(method="wilson")
        return bounds.low, bounds.high

    def __str__(self) -> str:
        if not self.total:
            return "none given"
        low, high = self.interval
        return f"{self.value:.1%} ({self.count}/{self.total}; {low * 100:.0f}–{high:.0%})"


def replay(config: SeeConfig, queues: Sequence[Sequence[Step]], threshold: float | None = None) -> list[Examination]:
    """What serving would have done with these recorded steps."""
    config = config if threshold is None else config.model_copy(update={"threshold": threshold})
    return [read_until_sure(config, steps, len(steps)) for steps in queues]


class Scores:
    def __init__(self, labels: Sequence[Verdict], examinations: Sequence[Examination]) -> None:
        self._rows = list(zip(labels, examinations, strict=True))

    @cached_property
    def _answered(self) -> list[tuple[Verdict, Examination]]:
        return [(label, outcome) for label, outcome in self._rows if outcome.verdict is not Verdict.UNVERIFIED]

    @property
    def accuracy(self) -> float:
        return Share.of([outcome.verdict is label for label, outcome in self._rows]).value

    @property
    def macro_f1(self) -> float:
        labels, verdicts = zip(*((label, outcome.verdict) for label, outcome in self._rows), strict=True)
        return float(metrics.f1_score(labels, verdicts, average="macro"))

    @property
    def auc(self) -> float:
        """True against false claims."""
        rows = [(label is Verdict.TRUE, _truth(outcome)) for label, outcome in self._rows if label in DECISIVE]
        if len({is_true for is_true, _ in rows}) < 2:
            return float("nan")
        return float(metrics.roc_auc_score(*zip(*rows, strict=True)))

    def precision(self, *verdicts: Verdict) -> Share:
        """Of true and false verdicts, unless others are named. One on a mixed or unverifiable claim is wrong."""
        verdicts = verdicts or DECISIVE
        return Share.of([outcome.verdict is label for label, outcome in self._rows if outcome.verdict in verdicts])

    def called(self, label: Verdict, verdict: Verdict) -> Share:
        return Share.of([outcome.verdict is verdict for truth, outcome in self._rows if truth is label])

    @property
    def coverage(self) -> Share:
        return Share(len(self._answered), len(self._rows))

    @property
    def items_read(self) -> float:
        """Among claims answered."""
        return Share(sum(len(outcome.steps) for _, outcome in self._answered), len(self._answered)).value

    @property
    def reliability(self) -> list[tuple[float, Share]]:
        """Mean shown confidence and the share right, in equal bins of confidence."""
        confidence = np.array([outcome.confidence for _, outcome in self._answered])
        right = np.array([outcome.verdict is label for label, outcome in self._answered])
        bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
        return [(float(confidence[bins == at].mean()), Share.of(right[bins == at].tolist())) for at in np.unique(bins)]

    @property
    def calibration_error(self) -> float:
        gaps = sum(abs(confidence - right.value) * right.total for confidence, right in self.reliability)
        return gaps / len(self._answered) if self._answered else float("nan")

    def summary(self) -> dict[str, str]:
        return {
            "Claims answered": str(self.coverage),
            "True/false verdicts that are right": str(self.precision()),
            **{
                f"`{verdict}` verdicts that are right": str(self.precision(verdict))
                for verdict in (*DECISIVE, Verdict.MIXED)
            },
            "True claims called false": str(self.called(Verdict.TRUE, Verdict.FALSE)),
            "True claims confirmed": str(self.called(Verdict.TRUE, Verdict.TRUE)),
            "Expected calibration error": f"{self.calibration_error:.3f}",
            "Items read, among claims answered": f"{self.items_read:.2f}",
        }


def _truth(outcome: Examination) -> float:
    step = outcome.deciding or (outcome.steps[-1] if outcome.steps else None)
    return step.truth if step else 0.5
