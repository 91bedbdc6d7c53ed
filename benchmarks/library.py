"""Import time, restart time, search time and memory of the fact-check library.

python -m benchmarks.library DATA
"""

import csv
import multiprocessing
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Engine, create_engine
from sqlmodel import SQLModel

from inference.embedding import Embedder
from inference.runtime import choose_runtime
from retrieval.library.importing.claim_review import records_in
from retrieval.library.importing.files import import_file
from retrieval.library.importing.json_stream import json_elements
from retrieval.library.library import Library
from retrieval.library.report import Report
from retrieval.records import FactCheck

FEED = "fact-checks/claimreview-feed.json"
TWEETS = "checkthat-matching/CT2022-Task2A-EN-Dev-Test_Queries.tsv"
RESULTS = 10


class MadeUpVectors:
    """Random vectors under the real embedder's name: as costly to search as real ones, and free to make."""

    def __init__(self, embedder: Embedder) -> None:
        self.name = embedder.name
        self._width = embedder.width
        self._random = np.random.default_rng(0)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return self._random.standard_normal((len(texts), self._width), np.float32)


def synthetic_records(feed: Path, numbers: range) -> Iterator[FactCheck]:
    """Real claims and headlines paired at random, so that words are as common and texts as long as in life."""
    with feed.open(encoding="utf-8") as file:
        real = [record.fields for record in records_in(json_elements(file), Report())]
    choose = random.Random(numbers.start).choice
    for number in numbers:
        first, second = choose(real), choose(real)
        url = f"https://checks.example/{number}"
        yield FactCheck(url, first["claim"], "Checks", first["rating"], second["title"], second["description"])


def open_database(path: Path) -> Engine:
    engine = create_engine(f"sqlite:///{path}")
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    SQLModel.metadata.create_all(engine)
    return engine


def peak_megabytes() -> float:
    if (status := Path("/proc/self/status")).exists():
        # On Linux, getrusage would include the peak of the process that started this one.
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1000
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (10**6 if sys.platform == "darwin" else 1000)


def restart_and_search(database: Path, tweets: Sequence[str]) -> str:
    embedder = Embedder(choose_runtime())
    embedder.embed(tweets[:1])
    megabytes_before, start = peak_megabytes(), time.perf_counter()
    library = Library(open_database(database), embedder)
    library.search(tweets[0], RESULTS)
    restart_seconds = time.perf_counter() - start
    timings = []
    for tweet in tweets:
        start, cpu_start = time.perf_counter(), time.process_time()
        library.search(tweet, RESULTS)
        timings.append((time.perf_counter() - start, time.process_time() - cpu_start))
    (median, cpu_median), (slow, cpu_slow) = 1000 * np.percentile(timings, [50, 95], axis=0)
    return (
        f"{library.counts().fact_checks:,} records: first search after a restart {restart_seconds:.2f} s; "
        f"search median {median:.0f} ms, 95th percentile {slow:.0f} ms (CPU time {cpu_median:.0f} and {cpu_slow:.0f}); "
        f"peak memory {peak_megabytes():.0f} MB, {peak_megabytes() - megabytes_before:.0f} of it for the library; "
        f"database {database.stat().st_size / 10**6:.0f} MB"
    )


def in_fresh_process(database: Path, tweets: Sequence[str]) -> str:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(restart_and_search, database, tweets).result()


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--size", "sizes", type=click.IntRange(1), multiple=True, default=(100_000, 1_000_000))
@click.option("--real/--no-real", default=True, help="Import the real feed, which takes minutes.")
def main(data: Path, sizes: Sequence[int], real: bool) -> None:
    """Search times include embedding the query, a real tweet, and reading the ten best records."""
    with (data / TWEETS).open(encoding="utf-8", newline="") as file:
        tweets = [row[-1] for row in csv.reader(file, delimiter="\t")][1:]
    runtime = choose_runtime()
    embedder = Embedder(runtime)
    click.echo(f"{runtime}, {os.cpu_count()} cores, SQLite")
    with tempfile.TemporaryDirectory() as folder:
        if real:
            engine = open_database(database := Path(folder, "real.db"))
            for attempt in ("Import", "The same import again"):
                start = time.perf_counter()
                report = import_file(Library(engine, embedder), data / FEED, show_progress=True)
                click.echo(f"{attempt}: {time.perf_counter() - start:.0f} s, {report}")
            engine.dispose()
            click.echo(f"Real, {in_fresh_process(database, tweets)}")
        engine = open_database(database := Path(folder, "synthetic.db"))
        library = Library(engine, MadeUpVectors(embedder))
        for size in sorted(sizes):
            library.add(synthetic_records(data / FEED, range(library.counts().fact_checks, size)))
            engine.dispose()
            click.echo(f"Synthetic with made-up vectors, {in_fresh_process(database, tweets)}")


if __name__ == "__main__":
    main()
