"""python -m benchmarks.learning DATA WORK

Writes the tables and the plot of docs/learning.md. WORK is that of `python -m benchmarks.shipped`.
"""

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

import click
from matplotlib.figure import Figure

from benchmarks.corpora import public
from benchmarks.learning.fields import any_claims, flipped, mistakes, read_fields, wrong_verdicts
from benchmarks.learning.reference import load_shipped
from benchmarks.learning.timing import time_retraining
from benchmarks.learning.trial import Trial, run_trial
from benchmarks.report import DOCS, table, write_section
from inference.learning.figures import Tally
from inference.learning.reference import Reference

PAGE = "learning.md"
FEEDS = {"mistakes": mistakes, "any claims": any_claims}
COUNTS = (50, 100, 200, 400)
TABLED_COUNT = 200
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

    curve, noisy = runs(COUNTS, flip=False), runs(FLIPPED_COUNTS, flip=True)
    _plot(curve)
    tabled = {name: trials for (name, count), trials in curve.items() if count == TABLED_COUNT}
    tabled["COVID-Fact, wrong verdicts only"] = [
        run_trial(fields["COVID-Fact"], wrong_verdicts, TABLED_COUNT, seed, reference, threshold)
        for seed in range(seeds)
    ]
    _write_gains(tabled)
    _write_worse(
        {
            f"{field}, {labels}": _of(field, of)
            for labels, of in (("true", curve), ("flipped", noisy))
            for field in fields
        }
    )
    timed = time_retraining(model, features, public.averitec_retrieved(data), TIMED_CORRECTIONS)
    took = (
        f"Retraining on {TIMED_CORRECTIONS:,} corrections of eight items each takes {timed.seconds:.1f} processor "
        f"seconds. Meanwhile, the same process examines a claim's evidence in a median of {timed.busy_ms:.0f} ms, "
        f"against {timed.idle_ms:.0f} ms otherwise."
    )
    write_section(PAGE, "time", textwrap.fill(took, 120))


def _of(field: str, runs: Runs) -> list[Trial]:
    return [each for (name, _), trials in runs.items() if name.startswith(field) for each in trials]


def _fewer_wrong(trials: Sequence[Trial], gated: bool = False) -> float:
    after = sum(each.shipped.wrong if gated and each.rejection else each.wrong_at_same_coverage for each in trials)
    return 1 - after / sum(each.shipped.wrong for each in trials)


def _mean(tallies: Sequence[Tally]) -> str:
    return f"{fmean(each.right for each in tallies):.1f} / {fmean(each.wrong for each in tallies):.1f}"


def _served(trials: Sequence[Trial]) -> str:
    return _mean([each.shipped if each.rejection else each.candidate for each in trials])


def _write_gains(runs: Mapping[str, Sequence[Trial]]) -> None:
    rows = [
        [
            name,
            f"{_fewer_wrong(trials):.0%}",
            f"{sum(not each.rejection for each in trials)} of {len(trials)}",
            f"{_fewer_wrong(trials, gated=True):.0%}",
            _mean([each.shipped for each in trials]),
            _mean([each.candidate for each in trials]),
            _served(trials),
        ]
        for name, trials in runs.items()
    ]
    header = ["Fed", "Fewer wrong: candidate", "Went live", "Fewer wrong: after the gate"]
    write_section(PAGE, "gains", table([*header, "Right / wrong: shipped", "Candidate", "After the gate"], rows))


def _write_worse(runs: Mapping[str, Sequence[Trial]]) -> None:
    rows = [
        [
            name,
            f"{sum(each.is_worse for each in trials)} of {len(trials)}",
            str(sum(each.is_worse and not each.rejection for each in trials)),
            str(sum(each.is_less_precise and not each.rejection for each in trials)),
        ]
        for name, trials in runs.items()
    ]
    header = ["Field and labels", "Worse candidates", "Of those, went live", "Live and less precise"]
    write_section(PAGE, "worse", table(header, rows))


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
