"""python -m benchmarks.speed.model DATA

The evidence model on this processor, at each precision, beside two baselines.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

import click
import torch

from benchmarks.report import table, write_section
from benchmarks.speed import PAGE
from benchmarks.speed.baselines import AsPrinted, UsualBot
from benchmarks.speed.workload import all_at_once, milliseconds, raw_claims, timed
from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.runtime import Runtime, choose_runtime
from inference.see.model import SHIPPED_WEIGHTS, See
from inference.see.stopping import Examination

PRINTED, USUAL = "SEE as printed, float32", "bart-large-mnli on all the items, float32"
# The baselines are slow, and their time hardly depends on the claim, so they sit out most turns.
ONE_TURN_IN = {PRINTED: 5, USUAL: 20}
FLOAT32 = Runtime(torch.device("cpu"), torch.float32)
INT8 = Runtime(FLOAT32.device, torch.float32, int8=True)


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--claims", "count", default=100, show_default=True)
def main(data: Path, count: int) -> None:
    claims, served_as = raw_claims(data, count), choose_runtime("cpu")
    runtimes = dict.fromkeys([served_as, INT8, FLOAT32])
    ours = {_name(runtime): See.load(SHIPPED_WEIGHTS, Backbone(ENTAILMENT_MODEL, runtime)) for runtime in runtimes}
    printed = AsPrinted(FLOAT32)
    baselines: dict[str, Callable[[str, list[str]], object]] = {
        PRINTED: lambda *claim: printed([claim]),
        USUAL: UsualBot(),
    }
    for warm_up in [*baselines.values(), *(model.examine for model in ours.values())]:
        warm_up(*claims[-1])

    seconds: dict[str, list[float]] = defaultdict(list)
    outcomes: dict[str, list[Examination]] = defaultdict(list)
    for turn, claim in enumerate(claims):
        for name, baseline in baselines.items():
            if turn % ONE_TURN_IN[name] == 0:
                seconds[name].append(timed(baseline, *claim)[0])
        for name, model in ours.items():
            elapsed, outcome = timed(model.examine, *claim)
            seconds[name].append(elapsed)
            outcomes[name].append(outcome)
    served, model = next(iter(ours.items()))
    together = f"{served}, all claims at once"
    elapsed, outcomes[together] = timed(all_at_once, [model.begin(*claim) for claim in claims])
    seconds[together] = [elapsed / count]

    rows = [
        [name, milliseconds(fmean(times)), f"{fmean(seconds[PRINTED]) / fmean(times):.1f}×"]
        + (_agreement(outcomes[name], outcomes[_name(FLOAT32)]) if name in outcomes else ["", ""])
        for name, times in seconds.items()
    ]
    header = [
        f"Cores used: {torch.get_num_threads()}",
        "Mean",
        "Speed",
        "Verdicts as in float32",
        "Stances as in float32",
    ]
    write_section(PAGE, "avx2" if served_as.int8 else "model", table(header, rows))


def _name(runtime: Runtime) -> str:
    return f"factstop, {str(runtime.precision).removeprefix('torch.')}"


def _agreement(outcomes: Sequence[Examination], reference: Sequence[Examination]) -> list[str]:
    pairs = list(zip(outcomes, reference, strict=True))
    verdicts = [ours.verdict is theirs.verdict for ours, theirs in pairs]
    stances = [a.stance is b.stance for ours, theirs in pairs for a, b in zip(ours.steps, theirs.steps, strict=False)]
    return [f"{sum(same)}/{len(same)}" for same in (verdicts, stances)]


if __name__ == "__main__":
    main()
