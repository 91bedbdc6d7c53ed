"""How long retraining takes once the corrections' states are in the database, and how far it slows checks."""

import asyncio
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from sqlalchemy import Engine, insert

from benchmarks.learning.reference import record_all
from bot.core.examiner import Examiner
from bot.core.model_thread import ModelThread
from bot.learning.retraining import retrain
from bot.settings import Settings
from bot.store.access import now
from bot.store.database import open_database
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.models import CorrectionTraceRow
from inference.learning.states import States
from inference.see.model import See
from inference.training.examples import Example
from inference.training.features import Features
from retrieval.records import Evidence

BASE = "timed"
ROUNDS = 3


class Timing(NamedTuple):
    seconds: float  # Processor time of the whole of `retrain`, on SQLite.
    busy_ms: float  # Wall time of a check while it runs.
    idle_ms: float  # The same claims, straight afterwards.


def time_retraining(model: See, features: Features, examples: Sequence[Example], count: int) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        engine, examiner = open_database(Settings().apart_in(Path(folder))), Examiner(model, BASE, ModelThread())
        _store(engine, record_all(model, features, examples), count)
        started = time.process_time()
        outcome = retrain(engine, examiner)
        seconds = time.process_time() - started
        waits = asyncio.run(_waits(engine, examiner, examples))
        engine.dispose()
    assert outcome.version_id, outcome
    return Timing(seconds, *waits)


def _store(engine: Engine, states: Sequence[States], count: int) -> None:
    """Repeats `states` as often as it takes."""
    stored, numbers = [each.to_bytes() for each in states], range(1, count + 1)
    corrections = [CorrectionRow(id=n, claim=str(n), claim_key=str(n), label="", approved_at=now()) for n in numbers]
    traces = [
        CorrectionTraceRow(base=BASE, correction_id=n, states=stored[n % len(stored)], left_out="") for n in numbers
    ]
    with engine.begin() as connection:
        connection.execute(insert(CorrectionRow), [row.model_dump() for row in corrections])
        connection.execute(insert(CorrectionTraceRow), [row.model_dump() for row in traces])


async def _waits(engine: Engine, examiner: Examiner, examples: Sequence[Example]) -> tuple[float, float]:
    async def wait(example: Example) -> float:
        started = time.perf_counter()
        await examiner.examine(example.text, [Evidence(item.title, item.snippet or "") for item in example.evidence])
        return 1000 * (time.perf_counter() - started)

    await wait(examples[-1])
    busy: list[float] = []
    idle: list[float] = []
    for _ in range(ROUNDS):
        retraining = asyncio.create_task(asyncio.to_thread(retrain, engine, examiner))
        while not retraining.done():
            busy.append(await wait(examples[len(busy)]))
        await retraining
        idle += [await wait(example) for example in examples[len(idle) : len(busy)]]
    return median(busy), median(idle)
