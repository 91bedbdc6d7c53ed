"""python -m benchmarks.speed.memory DATA HOME

The memory of one `factstop check --batch` over many different checks. HOME is a data folder with fact-checks imported.
"""

import json
import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import click
import psutil

from benchmarks.corpora import public
from benchmarks.report import table, write_section
from benchmarks.speed import PAGE

SAMPLES = 5
LINES_AT_ONCE = 8


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("home", type=click.Path(exists=True, path_type=Path))
@click.option("--checks", default=10_000, show_default=True)
def main(data: Path, home: Path, checks: int) -> None:
    examples = cycle(public.averitec(data, "train"))
    environment = os.environ | {"FACTSTOP_HOME": str(home), "FACTSTOP_OFFLINE": "1", "DATABASE_URL": ""}
    command = [sys.executable, "-m", "bot.cli", "check", "--batch", "-"]
    resident, done = {}, 0
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as batch:
        assert batch.stdin
        assert batch.stdout
        for sample in range(1, SAMPLES + 1):
            while done < checks * sample / SAMPLES:
                for number, example in zip(range(done, done + LINES_AT_ONCE), examples, strict=False):
                    # Half go to the library and half to the evidence model. The number defeats the cache.
                    evidence = [{"title": item.text} for item in example.evidence] if number % 2 else None
                    print(json.dumps({"text": f"{example.text} ({number})", "evidence": evidence}), file=batch.stdin)
                batch.stdin.flush()
                done += sum("verdict" in json.loads(batch.stdout.readline()) for _ in range(LINES_AT_ONCE))
            resident[f"{done:,}"] = f"{psutil.Process(batch.pid).memory_info().rss / 1e6:,.0f} MB"
    write_section(PAGE, "memory", table(["After checks", *resident], [["Resident", *resident.values()]]))


if __name__ == "__main__":
    main()
