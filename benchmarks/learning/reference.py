"""python -m benchmarks.learning.reference DATA WORK

Writes the shipped model's replay examples and fixed test set. WORK is that of `python -m benchmarks.shipped`.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.corpora import public
from benchmarks.corpora.mixture import build_mixture
from benchmarks.corpora.neighbours import near_copy_groups
from benchmarks.shipped.challenges import ANY_VERDICT, challenges
from inference.backbone import Backbone
from inference.files import replacing
from inference.labels import Verdict
from inference.learning.reference import SHIPPED_REFERENCE, Reference
from inference.learning.states import States, record
from inference.runtime import choose_runtime
from inference.see.model import SHIPPED_WEIGHTS, See, read_config
from inference.training.examples import Example
from inference.training.features import Features

SEED = 0
TRAINING_QUEUES_REPLAYED = 1000
ONE_REPLAYED_IN = 3  # Of the claims that the encoder and decoders never saw. The others are the test set.
BATCH_QUEUES = 256


def load_shipped(work: Path) -> tuple[See, Features]:
    model = See.load(SHIPPED_WEIGHTS, Backbone(read_config(SHIPPED_WEIGHTS).encoder, choose_runtime()))
    return model, Features(model.encoder, work / "states")


def record_all(model: See, features: Features, examples: Sequence[Example]) -> list[States]:
    features.finish(examples)
    recorded = []
    for start in range(0, len(examples), BATCH_QUEUES):
        batch = examples[start : start + BATCH_QUEUES]
        queues = [features(features.items_of(example)) for example in batch]
        recorded += record(model, queues, [example.label for example in batch])
    return recorded


def write_reference(
    model: See, features: Features, data: Path, training: Sequence[Example], validation: Sequence[Example]
) -> None:
    written, retrieved = public.averitec(data, "dev"), public.averitec_retrieved(data)
    unseen = [example for example in [*validation, *written, *retrieved] if example.evidence]
    is_replayed = [group % ONE_REPLAYED_IN == 0 for group in near_copy_groups(unseen)]
    replay = random.Random(SEED).sample([example for example in training if example.evidence], TRAINING_QUEUES_REPLAYED)
    replay += [example for example, replayed in zip(unseen, is_replayed, strict=True) if replayed]
    test = [example for example, replayed in zip(unseen, is_replayed, strict=True) if not replayed]
    claims = {example.text for example in test}
    test += [
        example.model_copy(update={"label": Verdict.UNVERIFIED})
        for _, queues, wrong in challenges(written, retrieved)
        for example in queues
        if wrong == ANY_VERDICT and example.text in claims
    ]
    reference = Reference.of(model, record_all(model, features, replay), record_all(model, features, test))
    with replacing(SHIPPED_REFERENCE) as partial:
        partial.write_bytes(reference.to_bytes())


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
def main(data: Path, work: Path) -> None:
    write_reference(*load_shipped(work), data, *build_mixture(data, SEED))


if __name__ == "__main__":
    main()
