"""How long retraining takes once the corrections' states are in the database."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import insert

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

BASE = "timed"


def processor_seconds(model: See, states: Sequence[States], count: int) -> float:
    """Of the whole of `retrain` on SQLite, with `states` repeated as often as it takes."""
    with tempfile.TemporaryDirectory() as folder:
        engine = open_database(Settings().apart_in(Path(folder)))
        stored, numbers = [each.to_bytes() for each in states], range(1, count + 1)
        corrections = [
            CorrectionRow(id=n, claim=str(n), claim_key=str(n), label="", approved_at=now()) for n in numbers
        ]
        traces = [
            CorrectionTraceRow(base=BASE, correction_id=n, states=stored[n % len(stored)], left_out="") for n in numbers
        ]
        with engine.begin() as connection:
            connection.execute(insert(CorrectionRow), [row.model_dump() for row in corrections])
            connection.execute(insert(CorrectionTraceRow), [row.model_dump() for row in traces])
        started = time.process_time()
        outcome = retrain(engine, Examiner(model, BASE, ModelThread()))
        seconds = time.process_time() - started
        engine.dispose()
    assert outcome.version_id, outcome
    return seconds
