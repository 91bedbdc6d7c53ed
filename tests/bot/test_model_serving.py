import threading

from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from bot import model_serving
from bot.core.checker import CheckRequest
from inference.labels import Verdict


async def test_a_start_waits_for_a_database_that_has_gone_away(parts, monkeypatch, caplog):
    outage = [OperationalError("", None, OSError("refused")) for _ in range(2)]

    @event.listens_for(parts.engine, "engine_connect")
    def refuse(connection):
        if outage:
            connection.close()
            raise outage.pop()

    monkeypatch.setattr(model_serving, "_jobs", lambda *_: [])
    async with model_serving.running_models(parts, threading.Event()) as pipeline:
        result = await pipeline.check(CheckRequest(text="We only use ten percent of our brains."))
    assert (result.verdict, caplog.text.count("The database is away")) == (Verdict.FALSE, 1)
