"""python -m benchmarks.languages.evidence DATA WORK

Trains SEE on the multilingual encoder with English claims alone, measures it on CHEF's Chinese pairs, and writes the
figures of docs/languages.md. Run it again to resume.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.corpora import public
from benchmarks.corpora.mixture import build_mixture
from benchmarks.corpora.neighbours import SAME_TOPIC_COSINE
from benchmarks.report import table, write_section
from benchmarks.shipped.calibration import THRESHOLD_SOURCES
from inference.backbone import Backbone
from inference.labels import Verdict
from inference.multilingual.models import MULTILINGUAL_ENTAILMENT_MODEL
from inference.runtime import choose_runtime
from inference.see.config import DEFAULT
from inference.see.model import See
from inference.training.examples import Example, Item
from inference.training.loop import Schedule
from inference.training.scores import Share
from inference.training.stage_two import set_threshold, train_assessor
from inference.training.traces import trace_all
from inference.training.trainer import JOINT_RECIPE, Recipe, Trainer

SEED = 0
CONFIG = DEFAULT.model_copy(update={"encoder": MULTILINGUAL_ENTAILMENT_MODEL, "tuned_layers": 2})
TUNING = Recipe(encoder=Schedule(2, 16, 6e-4), cascade=JOINT_RECIPE.cascade)
TRAINING_CLAIMS = 2400
APPROACHES = {  # How each is trained, and which claims choose its threshold.
    "Frozen encoder": (Recipe(JOINT_RECIPE.cascade), THRESHOLD_SOURCES),
    "Two layers tuned": (TUNING, THRESHOLD_SOURCES),
    "The same, threshold from written evidence alone": (TUNING, ("averitec",)),
}
MAX_TRAINING_ITEMS = 3


def read_chef(data: Path) -> list[Example]:
    queues: dict[tuple[str, Verdict], list[Item]] = defaultdict(list)
    for line in (data / "stance" / "chef-250.txt").read_text("utf-8").splitlines():
        name, claim, evidence = line.split("###", 2)
        queues[claim, Verdict.TRUE if name.endswith("_0") else Verdict.FALSE].append(Item(title=evidence))
    return [Example(text=claim, label=label, evidence=tuple(items)) for (claim, label), items in queues.items()]


def mismatched(examples: Sequence[Example]) -> list[Example]:
    """Each claim with the evidence of the nearest claim that is still clearly another."""
    pairs = TfidfVectorizer(analyzer="char", ngram_range=(2, 2)).fit_transform(each.text for each in examples)
    cosines = (pairs @ pairs.T).toarray()
    cosines[cosines > SAME_TOPIC_COSINE[1]] = -1
    return [
        Example(text=example.text, label=Verdict.UNVERIFIED, evidence=examples[row.argmax()].evidence)
        for example, row in zip(examples, cosines, strict=True)
    ]


def verdicts(model: See, examples: Sequence[Example]) -> list[Verdict]:
    return [model.examine(each.text, [item.text for item in each.evidence]).verdict for each in examples]


def train(data: Path, work: Path, backbone: Backbone, recipe: Recipe, sources: Sequence[str]) -> See:
    trainer = Trainer(CONFIG, backbone, work, SEED, recipe)
    model, features = trainer.model, trainer.features
    training, validation = map(trainer.usable, build_mixture(data, SEED))
    short = [
        example
        for example in training
        if len(example.evidence) <= MAX_TRAINING_ITEMS
        and all(model.encoder.fits(pair, CONFIG.max_tokens) for pair in features.items_of(example))
    ]
    training = random.Random(SEED).sample(short, TRAINING_CLAIMS)
    if recipe.encoder is None:
        features.finish(training)
    trainer.stage_one(training)
    held_out = [*validation, *trainer.usable(public.averitec_retrieved(data))]
    traces = trace_all(model, features, held_out)
    train_assessor(model, traces, held_out)
    real = [row for row, example in enumerate(held_out) if example.source in sources]
    set_threshold(model, [traces[row] for row in real], [held_out[row] for row in real])
    return model


def figures(model: See, data: Path) -> dict[str, str]:
    chef = read_chef(data)
    judged = list(zip((example.label for example in chef), verdicts(model, chef), strict=True))
    given = [(label, verdict) for label, verdict in judged if verdict is not Verdict.UNVERIFIED]
    shares = {
        "Claims answered": [verdict is not Verdict.UNVERIFIED for _, verdict in judged],
        "Verdicts that are right": [verdict is label for label, verdict in given],
        "`true` verdicts that are right": [verdict is label for label, verdict in given if verdict is Verdict.TRUE],
        "`false` verdicts that are right": [verdict is label for label, verdict in given if verdict is Verdict.FALSE],
        "True claims called false": [verdict is Verdict.FALSE for label, verdict in judged if label is Verdict.TRUE],
        "Verdicts on another claim's evidence, nearest in topic": [
            verdict is not Verdict.UNVERIFIED for verdict in verdicts(model, mismatched(chef))
        ],
    }
    return {"Threshold": f"{model.config.threshold:g}"} | {name: str(Share.of(each)) for name, each in shares.items()}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
def main(data: Path, work: Path) -> None:
    backbone, columns = Backbone(CONFIG.encoder, choose_runtime()), []
    for number, approach in enumerate(APPROACHES.values(), 1):
        if not (path := work / f"approach-{number}.safetensors").exists():
            train(data, work, backbone, *approach).save(path)
        columns.append(figures(See.load(path, backbone), data))
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    write_section("languages.md", "chef", table(["", *APPROACHES], rows))


if __name__ == "__main__":
    main()
