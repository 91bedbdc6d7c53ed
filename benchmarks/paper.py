"""SEE on DeClarE's Snopes and PolitiFact, beside the paper's figures and simple baselines.

python -m benchmarks.paper DATA WORK
"""

import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np
from matplotlib.figure import Figure
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.corpora.public import declare
from benchmarks.report import DOCS, table, write_section
from inference.backbone import Backbone
from inference.embedding import EMBEDDING_MODEL
from inference.labels import Verdict
from inference.runtime import choose_runtime
from inference.see.config import PAPER, SeeConfig
from inference.see.stopping import Step
from inference.training.examples import Example, Item
from inference.training.loop import Schedule
from inference.training.scores import Scores, replay
from inference.training.stage_two import THRESHOLDS
from inference.training.traces import assess_all, trace_all
from inference.training.trainer import APART_RECIPE, Recipe, Trainer

SEED = 0
NAMES = {"snopes": "Snopes", "politifact": "PolitiFact"}
PRINTED = {"snopes": ("0.824", "0.786", "", "0.783"), "politifact": ("0.706", "0.705", "", "0.706")}
NARROW = PAPER.model_copy(update={"width": 128, "heads": 4, "supervise_every_step": True})
NARROW_RECIPE = Recipe(cascade=Schedule(5, 32, 7e-4, weight_decay=0.1))
TUNED = NARROW.model_copy(update={"encoder": EMBEDDING_MODEL, "tuned_layers": 6})
TUNED_RECIPE = Recipe(cascade=Schedule(3, 16, 7e-4, weight_decay=0.1))
GIVE_AWAYS = re.compile(
    r"\b(snopes|politifact|hoax|fake|false|debunk|myth|rumou?r|satir|legend|fact ?check|pants on fire|untrue|bogus)\w*"
)

Splits = tuple[list[Example], list[Example], list[Example]]
Perturbation = Callable[[list[Item], Item, random.Random], list[Item]]
# The paper's table 2, with its accuracy on Snopes and on PolitiFact.
PERTURBATIONS: dict[str, tuple[Perturbation, str, str]] = {
    "First three swapped": (lambda q, _, chance: chance.sample(q[:3], len(q[:3])) + q[3:], "0.819", "0.663"),
    "All shuffled": (lambda q, _, chance: chance.sample(q, len(q)), "0.798", "0.667"),
    "Reversed": (lambda q, *_: q[::-1], "0.798", "0.676"),
    "First made irrelevant": (lambda q, foreign, _: [foreign, *q[1:]], "0.806", "0.646"),
    "First missing": (lambda q, *_: q[1:] or [Item(title="")], "0.746", "0.608"),
    "One item": (lambda q, *_: q[:1], "0.770", "0.676"),
    "Three items": (lambda q, *_: q[:3], "0.812", "0.694"),
}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
def main(data: Path, work: Path) -> None:
    backbone = Backbone(PAPER.encoder, choose_runtime())
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    sections, perturbed = [], {}
    for site, axes in zip(PRINTED, figure.subplots(1, 2), strict=True):
        train, validation, test = splits = _splits(data, site)
        paper = _trained(PAPER, APART_RECIPE, backbone, work, splits)
        masked = (_masked(train), _masked(validation), _masked(test))
        rows = [
            ["SEE, as printed in the paper", *PRINTED[site]],
            ["SEE, `paper`", *_see_row(paper, test)],
            ["SEE, narrow", *_see_row(_trained(NARROW, NARROW_RECIPE, backbone, work, splits), test)],
            [
                "SEE, narrow, give-aways masked",
                *_see_row(_trained(NARROW, NARROW_RECIPE, backbone, work, masked), masked[2]),
            ],
            ["TF-IDF, claim only", *_tfidf_row(splits, 0)],
            ["TF-IDF, claim and snippets", *_tfidf_row(splits, PAPER.steps)],
            ["TF-IDF, give-aways masked", *_tfidf_row(masked, PAPER.steps)],
        ]
        if site == "snopes":  # Half an hour a set.
            tuned = _trained(TUNED, TUNED_RECIPE, Backbone(TUNED.encoder, backbone.runtime), work, splits)
            rows.insert(4, ["SEE, narrow, MiniLM tuned", *_see_row(tuned, test)])
        sections.append(table([NAMES[site], "Accuracy", "Macro F1", "AUC", "AUC of the verdicts"], rows))
        perturbed[site] = {
            name: _see_row(paper, _perturbed(test, change))[0] for name, (change, *_) in PERTURBATIONS.items()
        }
        steps, config = _steps(paper, test), paper.model.config
        replays = [replay(config, steps, threshold) for threshold in THRESHOLDS]
        early = [np.mean([len(r.steps) < len(q) for r, q in zip(run, steps, strict=True)]) for run in replays]
        axes.plot(THRESHOLDS, [Scores(_labels(test), run).accuracy for run in replays], label="Accuracy")
        axes.plot(THRESHOLDS, early, label="Stopped early")
        axes.axvline(config.threshold, color="grey", linestyle=":", label="τ chosen on validation")
        axes.set(title=NAMES[site], xlabel="τ", ylim=(0, 1))
        axes.legend()
    rows = [
        [name, perturbed["snopes"][name], snopes, perturbed["politifact"][name], politifact]
        for name, (_, snopes, politifact) in PERTURBATIONS.items()
    ]
    write_section("paper.md", "results", "\n\n".join(sections))
    write_section("paper.md", "perturbations", table(["Accuracy", "Snopes", "Printed", "PolitiFact", "Printed"], rows))
    figure.savefig(DOCS / "images" / "threshold.png", dpi=110)


def _splits(data: Path, site: str) -> Splits:
    return declare(data, site, "train"), declare(data, site, "val"), declare(data, site, "test")


def _trained(config: SeeConfig, recipe: Recipe, backbone: Backbone, work: Path, splits: Splits) -> Trainer:
    trainer = Trainer(config, backbone, work, SEED, recipe)
    trainer.train(*splits[:2])
    return trainer


def _labels(examples: Sequence[Example]) -> list[Verdict]:
    return [example.label for example in examples]


def _steps(trainer: Trainer, examples: Sequence[Example]) -> list[list[Step]]:
    return assess_all(trainer.model, trace_all(trainer.model, trainer.features, examples))


def _see_row(trainer: Trainer, examples: Sequence[Example]) -> list[str]:
    outcomes = replay(trainer.model.config, _steps(trainer, examples))
    return _row(examples, [outcome.deciding.truth for outcome in outcomes if outcome.deciding])


def _tfidf_row(splits: Splits, items: int) -> list[str]:
    train, validation, test = (
        [" ".join([example.text, *(item.text for item in example.evidence[:items])]) for example in split]
        for split in splits
    )
    truths = [[example.label is Verdict.TRUE for example in split] for split in splits]
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    seen, held_out = words.fit_transform(train), words.transform(validation)
    models = [
        LogisticRegression(C=c, class_weight="balanced", solver="liblinear").fit(seen, truths[0])
        for c in (1, 3, 10, 30)
    ]
    best = max(models, key=lambda model: model.score(held_out, truths[1]))
    return _row(splits[2], best.predict_proba(words.transform(test))[:, 1].tolist())


def _row(examples: Sequence[Example], truths: Sequence[float]) -> list[str]:
    actual, said = [example.label is Verdict.TRUE for example in examples], [truth > 0.5 for truth in truths]
    figures = [
        metrics.accuracy_score(actual, said),
        metrics.f1_score(actual, said, average="macro"),
        metrics.roc_auc_score(actual, truths),
        metrics.roc_auc_score(actual, said),
    ]
    return [f"{figure:.3f}" for figure in figures]


def _masked(examples: Sequence[Example]) -> list[Example]:
    return [
        example.model_copy(
            update={"evidence": [Item(title=GIVE_AWAYS.sub("_", item.title)) for item in example.evidence]}
        )
        for example in examples
    ]


def _perturbed(examples: Sequence[Example], change: Perturbation) -> list[Example]:
    chance = random.Random(SEED)
    return [
        example.model_copy(
            update={
                "evidence": change(list(example.evidence[: PAPER.steps]), chance.choice(examples).evidence[0], chance)
            }
        )
        for example in examples
    ]


if __name__ == "__main__":
    main()
