"""The real commands, between loopback servers for both platforms, search and the feeds."""

import asyncio
import json
import os
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import psutil
import pytest

from retrieval.records import Evidence
from tests.fakes.chat import pointing_at
from tests.fakes.discord import FakeDiscord
from tests.fakes.feeds import FeedSite, claim_review, data_feed
from tests.fakes.search import FakeSearch
from tests.fakes.telegram import FakeTelegram

START_S = 240
RUN = [sys.executable, "-m", "bot.cli", "run"]
PROCFILE = Path(__file__).parents[2] / "Procfile"
POOL = "Eastwick's council has voted to close the town's swimming pool"
SEAWATER = "Drinking seawater cures asthma"
RESULTS = [
    Evidence("No, Eastwick's council did not vote to close the pool", url="https://a.example/1"),
    Evidence("Eastwick pool is not closing", "Councillors voted to keep it open.", "https://b.example/2"),
    *(Evidence(f"Eastwick swimmers win {n} medals", url=f"https://c{n}.example/") for n in (2, 3, 4)),
]


@pytest.fixture
async def world(home):
    async with FakeTelegram() as telegram, FakeDiscord() as discord, FakeSearch() as web:
        web.results["searxng"] = RESULTS
        yield telegram, discord, pointing_at(telegram, discord, web)


@asynccontextmanager
async def running(command, settings):
    output = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    process = await asyncio.create_subprocess_exec(*command, env=os.environ | settings, **output)
    process.log = b""
    try:
        async with asyncio.timeout(START_S):
            yield process
    finally:
        if process.returncode is None:
            process.terminate()
        process.log += (await process.communicate())[0]


async def says(process, words):
    while words.encode() not in process.log:
        line = await process.stdout.readline()
        assert line, process.log.decode()
        process.log += line


async def answers_from_search(platform):
    await platform.ready.wait()
    await platform.forward(POOL)
    reply = await platform.next_verdict()
    assert "Likely false" in reply.text
    assert "Read 2 of 5 sources, then stopped" in reply.text
    assert [item.title in reply.text for item in RESULTS] == [True] * 2 + [False] * 3


async def get(settings, path):
    async with httpx.AsyncClient(trust_env=False) as client:
        return await client.get(f"http://127.0.0.1:{settings['PORT']}{path}")


async def test_one_process_answers_from_search_and_from_the_first_sync(world):
    telegram, discord, settings = world
    with FeedSite() as site:
        settings |= {
            "FACTSTOP_SYNC_HOURS": "6",
            "FACTSTOP_FEED_URL": site.serve("/feed", data_feed(claim_review("https://checks.example/1", SEAWATER))),
            "FACTSTOP_RSS_URLS": "none",
            "FACTSTOP_CRED1_URL": site.serve("/cred", "domain,category\nfakes.example,fake\n"),
            "FACTSTOP_IFCN_URL": site.serve("/ifcn", "checks.example\n"),
        }
        async with running(RUN, settings) as process:
            await says(process, "Library sync: 1 added")
            for platform in (telegram, discord):
                await answers_from_search(platform)
                await platform.forward(SEAWATER)
                assert "rated this False" in (await platform.next_verdict()).text
            assert (await get(settings, "/readyz")).json() == {"database": True, "models": True}
            assert 'platform="discord",verdict="false"} 1.0' in (await get(settings, "/metrics")).text
            assert (await get(settings, "/")).status_code != 200
    assert process.returncode == 0
    assert not any(secret.encode() in process.log for secret in (telegram.token, discord.token, "Eastwick"))
    checked = [line for line in map(json.loads, process.log.splitlines()) if line["event"] == "Checked"]
    assert len({line["check"] for line in checked}) == 4


async def test_the_procfile_runs_on_postgresql_and_redis_with_no_torch_in_the_bot(world, postgres, redis_server, home):
    telegram, discord, settings = world
    settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.url, "FACTSTOP_HOST": "127.0.0.1"}
    settings["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    honcho = [sys.executable, "-m", "honcho", "--procfile", str(PROCFILE), "start"]
    async with running([*honcho, "release"], settings) as release:
        assert await release.wait() == 0
    async with running([*honcho, "web", "worker"], settings) as process:
        await says(process, "Models are loaded")
        for platform in (telegram, discord):
            await answers_from_search(platform)
        assert (await get(settings, "/readyz")).json() == {"database": True, "queue": True}
        [web] = [child for child in psutil.Process(process.pid).children(True) if child.cmdline()[-1:] == ["run"]]
        assert not any("torch" in region.path for region in web.memory_maps())
    assert [file.name for file in home.iterdir()] == ["migrate.lock"]


async def test_of_two_deployments_one_polls_and_the_other_takes_over(world, redis_server):
    telegram, _, settings = world
    settings |= {"REDIS_URL": redis_server.url, "DISCORD_TOKEN": "", "PORT": "0"}
    async with running(RUN, settings) as old:
        await says(old, "Answering on Telegram")
        async with running(RUN, settings) as new:
            await says(new, "Standing by for telegram")
            await telegram.answer_to(await telegram.send("/help"))
            old.terminate()
            await says(new, "Answering on Telegram")
            assert "/forget" in (await telegram.answer_to(await telegram.send("/privacy"))).text
    assert (old.returncode, new.returncode) == (0, 0)


async def test_a_taken_port_stops_the_start_and_is_named(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with running(RUN, {"PORT": str(taken.getsockname()[1])}) as process:
            assert await process.wait() == 1
    assert all(words in process.log for words in (b"Check PORT", b"@BotFather", b"DISCORD_TOKEN"))
