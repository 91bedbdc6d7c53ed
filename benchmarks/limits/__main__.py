"""python -m benchmarks.limits [WORDS]

Runs each trial in a process of its own, on Linux. With WORDS, only the trials that name them, and no docs are written.
"""

import multiprocessing
import re
import tempfile
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

import click

from benchmarks.limits.capped import MEMORY_MB, PAST_S, UNDER_S, Cost, feed_under_caps
from benchmarks.limits.trials import TRIALS
from benchmarks.report import table, write_section


def attempt(number: int) -> Cost | None:
    """None if the trial failed."""
    trial = TRIALS[number]
    name = f"{trial.limit}, {trial.shape}"
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as child:
        path, content = Path(folder, f"input{trial.suffix}"), trial.content()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            outcome, cost = child.submit(feed_under_caps, number, path).result()
        except BrokenProcessPool:
            print(f"FAILED {name}: ended by a cap", flush=True)
            return None
        except Exception as error:
            print(f"FAILED {name}: {error!r:.300}", flush=True)
            return None
    if not re.search(trial.outcome, outcome):
        print(f"FAILED {name}: expected {trial.outcome!r}, got {outcome!r:.500}", flush=True)
        return None
    print(f"{cost.seconds:6.1f} s {cost.megabytes:5.0f} MB  {name}", flush=True)
    return cost


def worst(costs: list[Cost]) -> str:
    return f"{max(cost.seconds for cost in costs):.0f} s, {max(cost.megabytes for cost in costs):,.0f} MB"


@click.command()
@click.argument("words", default="")
def main(words: str) -> None:
    # Each child then starts with the libraries imported, and none of this process's memory.
    multiprocessing.set_start_method("forkserver")
    multiprocessing.set_forkserver_preload(["benchmarks.limits.trials", "bot.model_wiring"])
    chosen = [number for number, trial in enumerate(TRIALS) if re.search(words, f"{trial.limit}, {trial.shape}")]
    passed = [(TRIALS[number], cost) for number in chosen if (cost := attempt(number))]
    if len(passed) < len(chosen):
        raise click.ClickException(f"{len(chosen) - len(passed)} of {len(chosen)} trials failed.")
    if words:
        return
    rows = []
    for limit in dict.fromkeys(trial.limit for trial in TRIALS):
        under, past = (
            [cost for trial, cost in passed if (trial.limit, trial.is_past) == (limit, is_past)]
            for is_past in (False, True)
        )
        rows.append([limit, str(len(under) + len(past)), worst(under), worst(past)])
    caps = f"The caps are {MEMORY_MB:,} MB, and {UNDER_S} s of processor time under a limit or {PAST_S} s past it."
    write_section("limits.md", "trials", f"{caps}\n\n{table(['Input', 'Trials', 'Worst under', 'Worst past'], rows)}")


if __name__ == "__main__":
    main()
