"""python -m benchmarks.speed.gpu [DATA] [--random-weights]

Throughput and one claim's time on a GPU, beside SEE as printed in batches. Without DATA it needs no download.
"""

import tempfile
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
import numpy as np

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
PASSES = 3


@click.command()
@click.argument("data", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--random-weights", is_flag=True, help="Downloads only the tokenisers. Implied without DATA.")
@click.option("--claims", "count", default=4096, show_default=True)
@click.option("--device", default="cuda", show_default=True, help="With `cpu` the table is printed, not published.")
def main(data: Path | None, random_weights: bool, count: int, device: str) -> None:
    try:
        runtime = choose_runtime(device)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    shipped = data is not None and not random_weights
    with tempfile.TemporaryDirectory() as folder:
        if data and shipped:
            model, printed = See.load(SHIPPED_WEIGHTS, Backbone(ENTAILMENT_MODEL, runtime)), AsPrinted(runtime)
            distinct = [model.begin(*claim) for claim in raw_claims(data, CLAIMS)]
        else:
            distinct = replayed_claims(Path(folder), runtime, data)
            printed = AsPrinted(runtime, random_bert(Path(folder), data))
        claims = list(islice(cycle(distinct), count))
        texts = [(each.claim, list(each.items)) for each in claims]
        batches = [texts[start : start + PRINTED_BATCH] for start in range(0, count, PRINTED_BATCH)]
        systems: dict[str, Callable[[], tuple[float, float]]] = {
            "SEE as printed": lambda: (
                sum(timed(printed, batch)[0] for batch in batches),
                median(timed(printed, [claim])[0] for claim in texts[:CLAIMS]),
            ),
            "factstop": lambda: (
                timed(all_at_once, claims)[0],
                median(timed(alone, each)[0] for each in claims[:CLAIMS]),
            ),
        }
        # The first pass records the graphs. Results reach the host, so every time is whole.
        _, *passes = ([measure() for measure in systems.values()] for _ in range(1 + PASSES))
    seconds = np.median(passes, axis=0)
    figures = table(
        [f"{runtime}, {'shipped' if shipped else 'random'} weights", "Claims a second", "Speed", "One claim, median"],
        [
            [name, f"{count / for_all:,.0f}", f"{seconds[0, 0] / for_all:.1f}×", f"{for_one * 1000:.1f} ms"]
            for name, (for_all, for_one) in zip(systems, seconds, strict=True)
        ],
    )
    if runtime.is_gpu:
        write_section(PAGE, "gpu", figures)
    else:
        print(figures)


if __name__ == "__main__":
    main()
