from datetime import timedelta

import httpx
import pytest
from fastapi import FastAPI
from pydantic import SecretStr

from bot.core.chat import alerts
from bot.core.checker import CheckRequest, Platform
from bot.operations import watchdog
from bot.operations.metrics import Metered
from bot.operations.probes import probes
from bot.operations.watchdog import SearchWatch, look_at_bot, look_at_library
from bot.settings import load_settings
from bot.store.access import now
from bot.store.health import HealthStore
from tests.fakes.core import CLAIM, ScriptedCore
from tests.fakes.messenger import RecordingMessenger


@pytest.mark.both_databases
async def test_maintainers_hear_once_of_each_lasting_problem(engine, home, monkeypatch):
    health, chat = HealthStore(engine), RecordingMessenger()
    search = SearchWatch(health, 2)
    monkeypatch.setattr(watchdog, "LOW_DISK_MB", 10**12)
    assert [await search.may_ask(name) for name in ("brave", "brave", "brave", "ddgs")] == [True, True, False, True]
    search.on_answer("ddgs", "HTTP 500")
    search.on_answer("wikipedia", "")
    await search.save()
    await look_at_bot(health, home)
    await look_at_library(health, now(), now() - timedelta(days=4), timedelta(hours=6))
    async with ScriptedCore(engine, maintainers=["discord:7"]).opener(Platform.DISCORD)(chat) as bot:
        await bot.alerts.tell_maintainers()
    assert chat.messages == []
    monkeypatch.setattr(alerts, "LASTED", timedelta())
    for _ in range(2):
        await bot.alerts.tell_maintainers()
    parts = sorted(message.text.partition(", ")[2].partition(":")[0] for message in chat.in_chat(7))
    assert parts == ["brave cap", "ddgs", "disk", "library"]


@pytest.mark.parametrize(
    ("changes", "header", "status"),
    [
        ({}, "", 200),
        ({"host": "0.0.0.0"}, "Bearer None", 401),
        ({"public_url": "https://bot.example"}, "", 401),
        ({"host": "0.0.0.0", "metrics_token": SecretStr("s")}, "Bearer s", 200),
    ],
)
async def test_metrics_are_closed_beyond_loopback(engine, changes, header, status):
    async def no():
        return False

    metered, app = Metered(ScriptedCore(engine), HealthStore(engine)), FastAPI()
    app.include_router(probes(load_settings().model_copy(update=changes), metered, {"queue": no}))
    await metered.check(CheckRequest(text=CLAIM))
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1") as client:
        metrics = await client.get("/metrics", headers={"Authorization": header})
        assert [(await client.get(path)).status_code for path in ("/healthz", "/readyz")] == [200, 503]
    assert (metrics.status_code, 'verdict="false"} 1.0' in metrics.text) == (status, status == 200)
