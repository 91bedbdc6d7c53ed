"""What the shipped model is compared with, on the same dev claims."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.corpora.public import AVERITEC_LABELS, json_lines
from inference.labels import Verdict
from inference.see.stopping import Examination
from inference.training.examples import Example
from inference.training.features import Features
from inference.training.scores import DECISIVE, Scores

PEERS = {"hero_70b": "HerO (Llama 3.1 70B)", "ctu_aic": "CTU AIC (Qwen3)"}

Ranked = list[tuple[Verdict, float, float]]  # For each claim: the answer, its confidence, and P(true : false).


def peers(data: Path, dev: Sequence[Example]) -> Iterator[tuple[str, Scores]]:
    published = list(json_lines(data / "averitec" / "dev-peer-verdicts.jsonl"))
    for key, name in PEERS.items():
        outcomes = [Examination(AVERITEC_LABELS[record[key]], (), None) for record in published]
        yield name, Scores([example.label for example in dev], outcomes)


class LinearBaseline:
    """A linear layer on the untuned encoder's pooled states, their mean and maximum over the whole queue."""

    def __init__(self, untuned: Features, training: Sequence[Example]) -> None:
        self._features = untuned
        layer = make_pipeline(StandardScaler(), LogisticRegression(max_iter=500))
        search = GridSearchCV(layer, {"logisticregression__C": [3e-4, 1e-3, 3e-3, 1e-2]}, scoring="neg_log_loss", cv=4)
        self._layer = search.fit(self._states(training), [example.label.value for example in training])

    def rank(self, examples: Sequence[Example]) -> Ranked:
        columns = [list(self._layer.classes_).index(verdict) for verdict in DECISIVE]
        return [
            (Verdict.TRUE if true > false else Verdict.FALSE, max(true, false), true / (true + false))
            for true, false in self._layer.predict_proba(self._states(examples))[:, columns]
        ]

    def _states(self, examples: Sequence[Example]) -> NDArray[np.float32]:
        self._features.finish(examples)
        queues = (torch.cat(self._features(self._features.items_of(example))) for example in examples)
        return torch.stack([torch.cat([rows.mean(0), rows.amax(0)]) for rows in queues]).cpu().numpy()


def ranking_figures(examples: Sequence[Example], ranked: Ranked) -> list[str]:
    """AUC, then the share right among the most confident quarter and half."""
    rows = list(zip(examples, ranked, strict=True))
    decided = [(example.label is Verdict.TRUE, truth) for example, (*_, truth) in rows if example.label in DECISIVE]
    right = [example.label is answer for example, (answer, *_) in sorted(rows, key=lambda row: -row[1][1])]
    shares = (f"{np.mean(right[: round(len(right) * share)]):.0%}" for share in (0.25, 0.5))
    return [f"{roc_auc_score(*zip(*decided, strict=True)):.2f}", *shares]
