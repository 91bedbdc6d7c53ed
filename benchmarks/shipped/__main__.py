"""python -m benchmarks.shipped DATA WORK

Writes inference/weights/see*.safetensors and the figures of docs/model-card.md. Run it again to resume.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.corpora import public
from benchmarks.corpora.mixture import build_mixture
from benchmarks.corpora.neighbours import without_copies_of
from benchmarks.learning.reference import write_reference
from benchmarks.report import table, write_section
from benchmarks.shipped import card
from benchmarks.shipped.baselines import LinearBaseline, Ranked, peers, ranking_figures
from benchmarks.shipped.calibration import Calibration, Reading
from benchmarks.shipped.challenges import challenges
from inference.backbone import Backbone
from inference.labels import Verdict
from inference.runtime import choose_runtime
from inference.see.config import DEFAULT
from inference.see.model import SHIPPED_WEIGHTS
from inference.training.scores import Share
from inference.training.trainer import JOINT_RECIPE, Trainer

SEED = 0
COVID_FACT_CLAIMS = 600
WRITTEN, RETRIEVED = "Evidence people wrote", "Raw search results"


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
def main(data: Path, work: Path) -> None:
    backbone = Backbone(DEFAULT.encoder, choose_runtime())
    trainer = Trainer(DEFAULT, backbone, work, SEED, JOINT_RECIPE)
    training, validation = map(trainer.usable, build_mixture(data, SEED))
    trainer.stage_one(training)
    dev = {WRITTEN: public.averitec(data, "dev"), RETRIEVED: public.averitec_retrieved(data)}
    calibration = Calibration(trainer, validation, list(dev.values()))
    covid_fact = random.Random(SEED).sample(public.covid_fact(data), COVID_FACT_CLAIMS)
    covid_fact = without_copies_of([*training, *validation], covid_fact)
    held_out = {"HealthVer, test pairs": public.healthver(data, "test"), "COVID-Fact, a sample": covid_fact}

    def read_all() -> dict[str, list[Reading]]:
        readings = {name: calibration.out_of_fold(examples) for name, examples in dev.items()}
        return readings | {name: calibration.as_shipped(examples) for name, examples in held_out.items()}

    without_shortcuts = read_all()
    calibration.add_shortcuts(training, validation, SEED)
    calibration.shipped.save(SHIPPED_WEIGHTS)
    write_reference(calibration.shipped, trainer.features, data, training, validation)
    served = read_all()
    card.write_shortcuts({"Without": without_shortcuts, "With, as served": served}, RETRIEVED)

    folds = ", ".join(f"{fold.config.threshold:g}" for fold in calibration.folds)
    threshold = calibration.shipped.config.threshold
    write_section(card.PAGE, "threshold", f"The shipped threshold is {threshold:g}. The five folds chose {folds}.")
    card.write_data(training, validation)
    readings = {name: served[name] for name in dev}
    card.write_results(readings | {"Both": [*readings[WRITTEN], *readings[RETRIEVED]]})
    card.write_comparison({"factstop": card.scores_of(readings[RETRIEVED]), **dict(peers(data, dev[WRITTEN]))})
    card.plot(readings)
    card.write_held_out({name: served[name] for name in held_out})

    rows = [
        [name, str(Share.of([reading.outcome().verdict in wrong for reading in calibration.out_of_fold(queues)]))]
        for name, queues, wrong in challenges(dev[WRITTEN], dev[RETRIEVED])
    ]
    write_section(card.PAGE, "challenges", table(["Queue", "Wrongly given a verdict"], rows))

    real = [example for example in [*training, *validation] if example.source == "averitec"]
    linear = LinearBaseline(Trainer(DEFAULT, backbone, work, SEED, JOINT_RECIPE).features, real)
    rows = [
        [f"{model}, {name.lower()}", *ranking_figures(examples, ranked)]
        for name, examples in dev.items()
        for model, ranked in [("Linear layer", linear.rank(examples)), ("factstop", _ranked(readings[name]))]
    ]
    write_section(card.PAGE, "baseline", table(["", "AUC", "Right at 25%", "Right at 50%"], rows))


def _ranked(readings: Sequence[Reading]) -> Ranked:
    """After the whole queue, as the baseline reads it."""
    lasts = [reading.steps[-1] for reading in readings]
    allowed = [reading.outcome(min_steps=len(reading.steps)).confidence for reading in readings]
    return [
        (
            Verdict.TRUE if last.truth > 0.5 else Verdict.FALSE,
            confidence * (last.answer is not Verdict.MIXED),
            last.truth,
        )
        for last, confidence in zip(lasts, allowed, strict=True)
    ]


if __name__ == "__main__":
    main()
