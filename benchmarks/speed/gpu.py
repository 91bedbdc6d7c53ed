"""python -m benchmarks.speed.gpu [DATA]

Throughput and one claim's time on a GPU, beside SEE as printed in batches. Without DATA it needs no download.
"""

import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click

from benchmarks.report import table, write_section
from benchmarks.speed import PAGE
from benchmarks.speed.baselines import AsPrinted
from benchmarks.speed.replay import CLAIMS, random_bert, replayed_claims
from benchmarks.speed.workload import all_at_once, raw_claims, timed
from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.runtime import choose_runtime
from inference.see.model import SHIPPED_WEIGHTS, See
from inference.see.rounds import alone

PRINTED_BATCH = 64


@click.command()
@click.argument("data", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--claims", "count", default=4096, show_default=True)
@click.option("--device", default="cuda", show_default=True, help="With `cpu` the table is printed, not published.")
def main(data: Path | None, count: int, device: str) -> None:
    try:
        runtime = choose_runtime(device)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    with tempfile.TemporaryDirectory() as folder:
        if data:
            model, printed = See.load(SHIPPED_WEIGHTS, Backbone(ENTAILMENT_MODEL, runtime)), AsPrinted(runtime)
            distinct = [model.begin(*claim) for claim in raw_claims(data, CLAIMS)]
        else:
            distinct, printed = replayed_claims(Path(folder), runtime), AsPrinted(runtime, random_bert(Path(folder)))
        claims = list(islice(cycle(distinct), count))
        texts = [(each.claim, list(each.items)) for each in claims]
        batches = [texts[start : start + PRINTED_BATCH] for start in range(0, count, PRINTED_BATCH)]
        for _ in range(2):  # The first pass records the graphs. Results reach the host, so every time is whole.
            ours_alone = median(timed(alone, each)[0] for each in claims[:CLAIMS])
            ours = count / timed(all_at_once, claims)[0]
            printed_alone = median(timed(printed, [claim])[0] for claim in texts[:CLAIMS])
            theirs = count / sum(timed(printed, batch)[0] for batch in batches)
    figures = table(
        [f"{runtime}, {'shipped' if data else 'random'} weights", "Claims a second", "Speed", "One claim, median"],
        [
            [name, f"{rate:,.0f}", f"{rate / theirs:.1f}×", f"{seconds * 1000:.1f} ms"]
            for name, rate, seconds in [("SEE as printed", theirs, printed_alone), ("factstop", ours, ours_alone)]
        ],
    )
    if runtime.is_gpu:
        write_section(PAGE, "gpu", figures)
    else:
        print(figures)


if __name__ == "__main__":
    main()
