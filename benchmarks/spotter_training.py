"""Fits the model of wording and the claim spotter. Each ships as the mean of its folds."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from benchmarks.spotter_texts import SEED, Text
from inference import claim_spotter, wording
from inference.embedding import Embedder

FOLDS = 4
# Shares of ordinary messages that each threshold lets through, by folds that did not learn from them.
PASSED_BY_THE_FILTER = 0.09
KEPT_BY_THE_SPOTTER = 0.017
FAMILIAR_AFTER = 5  # Uses in claims, or one in a message.
EMBEDDED_ONE_IN = 12  # Of the long checked claims, which would swamp the rest.
HIDDEN_UNITS = 64
EPOCHS = 20
WEIGHT_OF = {"checked": 0.3, "stated": 0.5, "debate": 0.5, "facts": 2, "opinions": 2, "padding": 4, "everyday": 6}
WORDING_WEIGHT_OF = WEIGHT_OF | {"debate": 0, "opinions": 1, "padding": 2, "foreign": 6}

Floats = NDArray[np.float64]


class Rows:
    """A sentence each."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self.owners = np.array([at for at, text in enumerate(texts) for _ in text.sentences])
        self.sentences = [sentence for text in texts for sentence in text.sentences]
        self.words = [wording.words_of(sentence) for sentence in self.sentences]
        self.labels = np.array([text.is_claim for text in texts])[self.owners]
        self.kinds = np.array([text.kind for text in texts])[self.owners]
        self.folds = np.array([wording.hash_of(text.group) % FOLDS for text in texts])[self.owners]
        self._messages = sum(text.kind == "message" for text in texts)

    def weights(self, by_kind: dict[str, float]) -> Floats:
        return np.array([by_kind.get(kind, 1.0) for kind in self.kinds])

    def bar(self, scores: Floats, share: float) -> float:
        """A message passes if any of its sentences does."""
        scored = (self.kinds == "message") & np.array([len(words) > 1 for words in self.words])
        highest = np.full(self.owners.max() + 1, -np.inf)
        np.maximum.at(highest, self.owners[scored], scores[scored])
        return float(np.sort(highest)[-round(share * self._messages)])


def train(texts: Sequence[Text], embedder: Embedder) -> None:
    rows = Rows(texts)
    _train_spotter(rows, _train_wording(rows), embedder)


def _train_wording(rows: Rows) -> Floats:
    buckets = [wording.buckets_of(words) for words in rows.words]
    sizes = np.array([len(row) for row in buckets])
    layout = np.repeat(sizes**-0.5, sizes), np.concatenate(buckets), np.r_[0, sizes.cumsum()]
    features, weights = csr_matrix(layout, (len(sizes), wording.BUCKETS)), rows.weights(WORDING_WEIGHT_OF)
    unseen_scores, models = np.zeros(len(sizes)), []
    for fold in range(FOLDS):
        seen, unseen = (rows.folds != fold) & (weights > 0), rows.folds == fold
        model = LogisticRegression(C=10, solver="liblinear", dual=True, random_state=SEED)
        models.append(model.fit(features[seen], rows.labels[seen], weights[seen]))
        unseen_scores[unseen] = model.decision_function(features[unseen])
    shipped = {
        "weights": np.mean([model.coef_[0] for model in models], 0).astype(np.float16),
        "bias": np.mean([model.intercept_ for model in models], 0),
        "chat_below": np.array([rows.bar(unseen_scores, PASSED_BY_THE_FILTER)]),
        "familiar": np.array(sorted(map(wording.hash_of, _familiar(rows))), np.uint32),
    }
    safetensors.numpy.save_file(shipped, wording.SHIPPED_WEIGHTS)
    return unseen_scores


def _familiar(rows: Rows) -> Iterable[str]:
    uses: Counter[str] = Counter()
    for words, kind in zip(rows.words, rows.kinds, strict=True):
        if kind != "foreign":
            uses.update(words * (FAMILIAR_AFTER if kind == "message" else 1))
    return (word for word, times in uses.items() if times >= FAMILIAR_AFTER)


def _train_spotter(rows: Rows, wording_scores: Floats, embedder: Embedder) -> None:
    is_used = (rows.kinds != "foreign") & ((rows.kinds != "checked") | (rows.owners % EMBEDDED_ONE_IN == 0))
    vectors = np.zeros((len(is_used), embedder.width), np.float32)
    vectors[is_used] = embedder.embed([claim_spotter.unstopped(rows.sentences[at]) for at in np.flatnonzero(is_used)])
    weights = np.maximum(rows.weights(WEIGHT_OF), 0.5)
    unseen_scores, networks = claim_spotter.WORDING_WEIGHT * wording_scores, []
    for fold in range(FOLDS):
        seen, unseen = is_used & (rows.folds != fold), is_used & (rows.folds == fold)
        network = MLPClassifier((HIDDEN_UNITS,), alpha=0.03, learning_rate_init=0.003, random_state=SEED + fold)
        for _ in range(EPOCHS):
            network.partial_fit(vectors[seen], rows.labels[seen], weights[seen], classes=[False, True])
        hidden = np.maximum(vectors[unseen] @ network.coefs_[0] + network.intercepts_[0], 0)
        unseen_scores[unseen] += (hidden @ network.coefs_[1] + network.intercepts_[1])[:, 0]
        networks.append(network)
    bar = rows.bar(unseen_scores, KEPT_BY_THE_SPOTTER)
    shipped = {
        "hidden": np.hstack([network.coefs_[0] for network in networks]),
        "hidden_bias": np.hstack([network.intercepts_[0] for network in networks]),
        "output": np.hstack([network.coefs_[1][:, 0] for network in networks]) / FOLDS,
        "output_bias": np.mean([network.intercepts_[1] for network in networks], 0) - bar,
    }
    halved = {name: np.ascontiguousarray(array, np.float16) for name, array in shipped.items()}
    safetensors.numpy.save_file(halved, claim_spotter.SHIPPED_WEIGHTS)
