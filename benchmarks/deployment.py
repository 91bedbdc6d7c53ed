"""Real factstop processes between loopback platforms and a loopback search provider."""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psutil

from inference.training.examples import Example
from retrieval.records import Evidence
from tests.fakes.chat import pointing_at
from tests.fakes.discord import FakeDiscord
from tests.fakes.search import FakeSearch
from tests.fakes.telegram import FakeTelegram

FACTSTOP = [sys.executable, "-m", "bot.cli"]
NO_LIMIT = "1000000/second"


@dataclass(frozen=True)
class World:
    telegram: Any
    discord: Any
    web: Any
    environment: dict[str, str]

    def serve_evidence_of(self, claims: Sequence[Example]) -> None:
        """Each query gets the recorded results of the claim that it shares most words with."""

        def results(query: str) -> list[Evidence]:
            nearest = max(claims, key=lambda claim: len(set(query.lower().split()) & set(claim.text.lower().split())))
            return [Evidence(item.title, url=f"https://s{n}.example/") for n, item in enumerate(nearest.evidence)]

        self.web.results["searxng"] = results


@asynccontextmanager
async def world(**settings: str) -> AsyncIterator[World]:
    async with FakeTelegram() as telegram, FakeDiscord() as discord, FakeSearch() as web:
        usual = {
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "FACTSTOP_MEMBER_LIMIT": NO_LIMIT,
            "FACTSTOP_GROUP_LIMIT": NO_LIMIT,
        }
        yield World(telegram, discord, web, os.environ | pointing_at(telegram, discord, web) | usual | settings)


class Supervised:
    """A process that is started again whenever it ends, as a host would."""

    def __init__(self, command: Sequence[str], environment: dict[str, str]) -> None:
        self._command, self._environment = command, environment
        self.log: list[str] = []

    async def __aenter__(self) -> Supervised:
        self._is_wanted = True
        await self._start()
        self._keeping = asyncio.create_task(self._keep())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._is_wanted = False
        self.send(signal.SIGTERM)
        await self._keeping

    def send(self, stopping: signal.Signals) -> None:
        with suppress(ProcessLookupError):
            self._process.send_signal(stopping)

    async def says(self, words: str) -> None:
        await until(lambda: any(words in line for line in self.log))

    @property
    def memory_mb(self) -> float:
        process = psutil.Process(self._process.pid)
        return float(sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6)

    async def _start(self) -> None:
        self._process = await asyncio.create_subprocess_exec(
            *self._command, env=self._environment, stderr=asyncio.subprocess.PIPE
        )

    async def _keep(self) -> None:
        while True:
            assert self._process.stderr
            async for line in self._process.stderr:
                self.log.append(line.decode())
            await self._process.wait()
            if not self._is_wanted:
                return
            await self._start()
            if not self._is_wanted:
                self.send(signal.SIGTERM)


async def until(condition: Callable[[], object], seconds: float = 600) -> None:
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
