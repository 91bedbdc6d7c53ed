"""Checks a second with one worker and with two, and the ceiling of the queue and the database under them.

python -m benchmarks.workers DATA HOME, where HOME is a data folder with the feed imported. Needs PostgreSQL and Redis.
"""

import asyncio
import multiprocessing
import os
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

import click

from benchmarks.corpora import public
from benchmarks.deployment import FACTSTOP, Supervised, world
from benchmarks.report import table, write_section
from bot.core.checker import Checker, CheckRequest, CheckResult
from bot.core.desk import Desk
from bot.queue.client import QueuedChecker
from bot.queue.worker import Worker
from bot.settings import load_settings
from bot.store.checks import CheckStore
from bot.store.database import open_database
from inference.labels import Verdict
from tests.fakes.servers import Postgres, Redis

CLAIMS = 80
EMPTY_CHECKS = 3000
AT_ONCE = 32


class Instant:
    async def check(self, request: CheckRequest) -> CheckResult:
        return CheckResult(verdict=Verdict.UNVERIFIED, claims=[request.text], about=request.text)


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("home", type=click.Path(exists=True, path_type=Path))
def main(data: Path, home: Path) -> None:
    with Redis() as redis, Postgres() as postgres:
        rows = asyncio.run(_with_models(data, home, redis.url))
        os.environ["DATABASE_URL"] = postgres.new_database()
        rows += asyncio.run(_ceilings(redis.url))
    write_section("deployment.md", "workers", table(["", "Checks a second"], rows))


async def _with_models(data: Path, home: Path, redis_url: str) -> list[list[str]]:
    claims, rows = public.averitec_retrieved(data)[:CLAIMS], []
    async with world(REDIS_URL=redis_url, FACTSTOP_HOME=str(home), OMP_NUM_THREADS="1") as place:
        place.serve_evidence_of(claims)
        for count, name in ((1, "One worker on one core"), (2, "Two workers, a core each")):
            async with AsyncExitStack() as stack:
                queue = await stack.enter_async_context(aclosing(QueuedChecker(redis_url)))
                for _ in range(count):
                    worker = await stack.enter_async_context(Supervised([*FACTSTOP, "worker"], place.environment))
                    await worker.says("Models are loaded")
                rows.append([name, f"{await _rate(queue, [claim.text for claim in claims]):.1f}"])
    return rows


async def _ceilings(redis_url: str) -> list[list[str]]:
    worker = multiprocessing.get_context("spawn").Process(target=_work_instantly, args=[redis_url])
    worker.start()
    async with aclosing(QueuedChecker(redis_url)) as queue:
        await _rate(queue, ["The worker has started"])
        texts = [f"Claim {n}" for n in range(EMPTY_CHECKS)]
        stored = Desk(queue, CheckStore(open_database(load_settings())))
        rates = await _rate(queue, texts), await _rate(stored, texts)
    worker.kill()
    names = "The queue alone, with a worker that runs no model", "The same, each check stored in PostgreSQL"
    return [[name, f"{rate:,.0f}"] for name, rate in zip(names, rates, strict=True)]


def _work_instantly(redis_url: str) -> None:
    asyncio.run(Worker(redis_url, AT_ONCE).serve(Instant(), asyncio.Event()))


async def _rate(checker: Checker, texts: Sequence[str]) -> float:
    waiting = iter(texts)

    async def ask() -> None:
        for text in waiting:
            await checker.check(CheckRequest(text=text))

    started = time.perf_counter()
    await asyncio.gather(*(ask() for _ in range(AT_ONCE)))
    return len(texts) / (time.perf_counter() - started)


if __name__ == "__main__":
    main()
