"""The tables and plots of docs/model-card.md."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from matplotlib.figure import Figure

from benchmarks.report import DOCS, table, write_section
from benchmarks.shipped.calibration import Reading
from inference.labels import Verdict
from inference.training.examples import Example
from inference.training.scores import Scores
from inference.training.stage_two import THRESHOLDS

PAGE = "model-card.md"
HELD_OUT_COVERAGE = 0.2
FEWEST_PLOTTED = 10

Sets = Mapping[str, Sequence[Reading]]


def scores_of(readings: Sequence[Reading], **changes: float) -> Scores:
    return Scores([reading.example.label for reading in readings], [reading.outcome(**changes) for reading in readings])


def write_results(sets: Sets) -> None:
    columns = []
    for readings in sets.values():
        whole = scores_of(readings, min_steps=readings[0].config.steps)
        reading_all = {"Reading all: answered": str(whole.coverage), "Reading all: right": str(whole.precision())}
        columns.append(scores_of(readings).summary() | reading_all)
    rows = [[figure, *(column[figure] for column in columns)] for figure in columns[0]]
    write_section(PAGE, "results", table(["", *sets], rows))


def write_shortcuts(variants: Mapping[str, Sets], raw: str) -> None:
    rows = []
    for name, sets in variants.items():
        pooled = scores_of([reading for readings in sets.values() for reading in readings])
        shares = (pooled.coverage, pooled.precision(), pooled.called(Verdict.TRUE, Verdict.FALSE))
        rows.append([name, *map(str, shares), f"{fmean(len(reading.outcome().steps) for reading in sets[raw]):.2f}"])
    header = ["", "Answered", "True/false verdicts right", "True claims called false", "Raw results read a claim"]
    write_section(PAGE, "shortcuts", table(header, rows))


def write_comparison(systems: Mapping[str, Scores]) -> None:
    rows = [
        [name, str(scores.coverage), str(scores.precision()), str(scores.called(Verdict.TRUE, Verdict.FALSE))]
        for name, scores in systems.items()
    ]
    write_section(PAGE, "peers", table(["", "Answered", "True/false verdicts right", "True claims called false"], rows))


def write_held_out(sets: Sets) -> None:
    rows = []
    for name, readings in sets.items():
        shipped = scores_of(readings)
        confidences = sorted((reading.outcome().confidence for reading in readings), reverse=True)
        widened = scores_of(readings, threshold=confidences[int(len(readings) * HELD_OUT_COVERAGE)])
        rows.append(
            [name, *(str(share) for scores in (shipped, widened) for share in (scores.coverage, scores.precision()))]
        )
    header = ["", "Answered", "Right", "Answered, threshold set for a fifth", "Right"]
    write_section(PAGE, "held-out", table(header, rows))


def write_data(training: Sequence[Example], validation: Sequence[Example]) -> None:
    trained, validated = (Counter(example.source for example in examples) for examples in (training, validation))
    rows = [[source, f"{count:,}", f"{validated[source]:,}"] for source, count in trained.most_common()]
    write_section(PAGE, "data", table(["Source", "Training queues", "Validation queues"], rows))


def plot(sets: Sets) -> None:
    figure = Figure(figsize=(9.5, 3.6), layout="constrained")
    curve, reliability = figure.subplots(1, 2)
    for name, readings in sets.items():
        points = [scores_of(readings, threshold=threshold) for threshold in THRESHOLDS]
        points = [scores for scores in points if scores.precision().total >= FEWEST_PLOTTED]
        coverage = [scores.coverage.value for scores in points]
        [line] = curve.plot(coverage, [scores.precision().value for scores in points], label=name)
        low, high = zip(*(scores.precision().interval for scores in points), strict=True)
        curve.fill_between(coverage, low, high, color=line.get_color(), alpha=0.15)
        shipped = scores_of(readings)
        curve.plot(shipped.coverage.value, shipped.precision().value, "o", color=line.get_color())
        # Every claim at its most confident step, so that the range below the threshold shows too.
        ranked = [reading.outcome() for reading in readings]
        answered = [
            (reading.example.label, replace(outcome, verdict=outcome.deciding.answer))
            for reading, outcome in zip(readings, ranked, strict=True)
            if outcome.deciding
        ]
        bins = [row for row in Scores(*zip(*answered, strict=True)).reliability if row[1].total >= FEWEST_PLOTTED]
        errors = [
            [share.value - share.interval[0] for _, share in bins],
            [share.interval[1] - share.value for _, share in bins],
        ]
        reliability.errorbar(
            [shown for shown, _ in bins], [share.value for _, share in bins], errors, fmt="o-", capsize=3
        )
    curve.axhline(0.9, color="grey", linestyle=":")
    curve.set(xlabel="Share of claims answered (dot: at the threshold)", ylabel="Verdicts right", ylim=(0.5, 1))
    curve.legend(loc="lower left")
    reliability.plot([0, 1], [0, 1], color="grey", linestyle=":")
    reliability.set(xlabel="Confidence", ylabel="Answers right", xlim=(0.3, 1), ylim=(0.2, 1))
    figure.savefig(DOCS / "images" / "precision-and-reliability.png", dpi=110)
