"""python -m benchmarks.learning DATA WORK

Writes the tables and the plot of docs/learning.md. WORK is that of `python -m benchmarks.shipped`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

import click
from matplotlib.figure import Figure

from benchmarks.corpora import public
from benchmarks.learning.fields import any_claims, flipped, mistakes, read_fields
from benchmarks.learning.reference import load_shipped, record_all
from benchmarks.learning.timing import processor_seconds
from benchmarks.learning.trial import Trial, run_trial
from benchmarks.report import DOCS, table, write_section
from inference.learning.figures import Tally
from inference.learning.reference import Reference

PAGE = "learning.md"
FEEDS = {"mistakes": mistakes, "any claims": any_claims}
COUNTS = (50, 100, 200, 400)
FLIPPED_COUNTS = (200, 400)
TIMED_CORRECTIONS = 10_000
TARGET = 0.3

Runs = Mapping[tuple[str, int], Sequence[Trial]]  # By what was fed, and how much of it.


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(path_type=Path))
@click.option("--seeds", type=click.IntRange(1), default=20, show_default=True)
@click.option("--design", is_flag=True, help="Use the claims kept for design. Do so while changing the method.")
def main(data: Path, work: Path, seeds: int, design: bool) -> None:
    (model, features), reference = load_shipped(work), Reference.shipped()
    fields, threshold = read_fields(model, features, data, design), model.config.threshold

    def runs(counts: Sequence[int], flip: bool) -> Runs:
        return {
            (f"{field}, {name}", count): [
                run_trial(cases, flipped(feed) if flip else feed, count, seed, reference, threshold)
                for seed in range(seeds)
            ]
            for field, cases in fields.items()
            for name, feed in FEEDS.items()
            for count in counts
        }

    curve = runs(COUNTS, flip=False)
    _write_curve(curve)
    _plot(curve)
    _write_flipped(runs(FLIPPED_COUNTS, flip=True))
    seconds = processor_seconds(model, record_all(model, features, public.averitec_retrieved(data)), TIMED_CORRECTIONS)
    took = f"Retraining on {TIMED_CORRECTIONS:,} corrections of eight items each takes {seconds:.1f} processor seconds."
    write_section(PAGE, "time", took)


def _fewer_wrong(trials: Sequence[Trial], gated: bool = False) -> float:
    after = sum(each.shipped.wrong if gated and each.rejection else each.wrong_at_same_coverage for each in trials)
    return 1 - after / sum(each.shipped.wrong for each in trials)


def _mean(tallies: Sequence[Tally]) -> str:
    return f"{fmean(each.right for each in tallies):.1f} / {fmean(each.wrong for each in tallies):.1f}"


def _served(trials: Sequence[Trial]) -> str:
    return _mean([each.shipped if each.rejection else each.candidate for each in trials])


def _write_curve(runs: Runs) -> None:
    rows = [
        [
            name,
            str(count),
            f"{_fewer_wrong(trials):.0%}",
            f"{sum(not each.rejection for each in trials)} of {len(trials)}",
            f"{_fewer_wrong(trials, gated=True):.0%}",
            _mean([each.shipped for each in trials]),
            _served(trials),
        ]
        for (name, count), trials in runs.items()
    ]
    header = ["Fed", "Corrections", "Fewer wrong: candidate", "Went live", "Fewer wrong: after the gate"]
    write_section(PAGE, "curve", table([*header, "Right / wrong: shipped", "After the gate"], rows))
    reasons = Counter(each.rejection for trials in runs.values() for each in trials if each.rejection)
    rows = [[reason, str(count)] for reason, count in reasons.most_common()]
    write_section(PAGE, "reasons", table(["Rejected because", "Candidates"], rows))


def _write_flipped(runs: Runs) -> None:
    rows = [
        [
            name,
            str(count),
            f"{sum(each.is_worse for each in trials)} of {len(trials)}",
            str(sum(each.is_worse and not each.rejection for each in trials)),
            str(sum(each.is_less_precise and not each.rejection for each in trials)),
            _mean([each.shipped for each in trials]),
            _mean([each.candidate for each in trials]),
            _served(trials),
        ]
        for (name, count), trials in runs.items()
    ]
    header = ["Fed", "Corrections", "Worse candidates", "Of those, went live", "Live and less precise"]
    write_section(PAGE, "flipped", table([*header, "Right / wrong: shipped", "With no gate", "After the gate"], rows))


def _plot(runs: Runs) -> None:
    figure = Figure(figsize=(9.5, 3.6), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, gated in zip(panels, (False, True), strict=True):
        for name in dict.fromkeys(name for name, _ in runs):
            gains = [100 * _fewer_wrong(runs[name, count], gated) for count in COUNTS]
            axes.plot([0, *COUNTS], [0, *gains], "o-", label=name)
        axes.axhline(100 * TARGET, color="grey", linestyle=":")
        axes.set(xlabel="Corrections", title="After the gate" if gated else "Every candidate")
    panels[0].set(ylabel="Fewer wrong at the same coverage, %")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    figure.savefig(DOCS / "images" / "learning-curve.png", dpi=110)


if __name__ == "__main__":
    main()
