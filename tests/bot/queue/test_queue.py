import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest
import redis

from bot.core.checker import CheckRequest, RefusedError
from bot.core.errors import StartError, UnavailableError
from bot.core.waiting import patiently
from bot.queue import client, worker
from bot.queue.client import QueuedChecker
from bot.queue.transport import post_key, try_redis
from bot.queue.worker import Worker
from tests.fakes.core import CLAIM, SLOW, WAIT_S, ScriptedCore, soon


@pytest.fixture
def core(engine):
    return ScriptedCore(engine)


@pytest.fixture
async def queue(redis_server):
    queue = QueuedChecker(redis_server.url)
    yield queue
    await queue.aclose()


@asynccontextmanager
async def working(redis_server, core):
    stop = asyncio.Event()
    serving = asyncio.create_task(Worker(redis_server.url, 4).serve(core, stop))
    try:
        yield
    finally:
        stop.set()
        await soon(serving)


async def test_workers_give_what_the_checker_gives_and_redis_keeps_no_post(redis_server, queue, core):
    requests = [CheckRequest(text=f"{CLAIM} {n}", pictures=[b"\xff\0"]) for n in range(12)]
    early = asyncio.gather(*map(queue.check, requests))
    async with working(redis_server, core), working(redis_server, core):
        results = await soon(early)
    assert sorted(core.requests, key=requests.index) == requests
    assert results == [await core.check(request) for request in requests]
    with redis.Redis.from_url(redis_server.url) as store:
        kept = [store.xrange(key) if store.type(key) == b"stream" else store.get(key) for key in store.scan_iter()]
    assert "Eastwick" not in str(kept)


@pytest.mark.parametrize(
    ("error", "raised"),
    [(RefusedError("Too long"), RefusedError), (UnavailableError(), UnavailableError), (KeyError(CLAIM), RuntimeError)],
)
async def test_a_failure_keeps_its_kind(redis_server, queue, core, error, raised, caplog):
    core.error = error
    async with working(redis_server, core):
        with pytest.raises(raised):
            await soon(queue.check(CheckRequest(text=CLAIM)))
    assert "Eastwick" not in caplog.text


async def test_checks_go_on_after_redis_has_lost_everything(redis_server, queue, core):
    async with working(redis_server, core):
        await soon(queue.check(CheckRequest(text=CLAIM)))
        redis_server.stop()
        assert not await queue.is_reachable()
        asking = asyncio.create_task(patiently(partial(queue.check, CheckRequest(text=CLAIM)), WAIT_S))
        await asyncio.to_thread(redis_server.start)
        assert (await soon(asking)).about == CLAIM


async def test_a_stopping_worker_hands_back_what_it_cannot_finish(redis_server, queue, core, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_S", 0.05)
    async with working(redis_server, core):
        asking = asyncio.create_task(queue.check(CheckRequest(text=SLOW)))
        await soon(core.slow_started.wait())
    with pytest.raises(UnavailableError, match="could not finish"):
        await soon(asking)


async def test_a_post_under_which_two_workers_die_is_set_aside(redis_server, queue, monkeypatch):
    monkeypatch.setattr(client, "HEARTBEAT_S", 0.01)
    await asyncio.sleep(2)  # Or Redis itself would be the likelier cause.
    asking = asyncio.create_task(patiently(partial(queue.check, CheckRequest(text=CLAIM)), WAIT_S))
    deaths = 0
    with redis.Redis.from_url(redis_server.url) as store:
        while not asking.done():
            deaths += sum(map(store.delete, store.keys(post_key("*"))))
            await asyncio.sleep(0.02)
    assert deaths >= 2
    with pytest.raises(RefusedError, match="set it aside"):
        await asking


def test_a_bad_address_is_named_without_its_password():
    with pytest.raises(StartError, match="REDIS_URL") as caught:
        QueuedChecker("http://:hunter2@host")
    assert "hunter2" not in str(caught.value)


async def test_only_what_waiting_cannot_mend_stops_the_start(redis_server):
    url = redis_server.url
    assert await try_redis(url)
    for wrong in (url.replace("/0", "/99"), f"{url}?unknown=1"):
        with pytest.raises(StartError, match="REDIS_URL"):
            await try_redis(wrong)
    with redis.Redis.from_url(url) as store:
        store.config_set("requirepass", "secret")
    for wrong in (url, url.replace("//", "//:hunter2@")):
        with pytest.raises(StartError, match="password in REDIS_URL"):
            await try_redis(wrong)
    redis_server.stop()
    assert not await try_redis(url)


async def test_a_worker_that_loses_redis_as_it_takes_a_post_is_a_passing_fault(redis_server, queue, core, monkeypatch):
    async def take(*_):
        raise redis.ConnectionError

    monkeypatch.setattr(Worker, "_take", take)
    async with working(redis_server, core):
        with pytest.raises(UnavailableError, match="could not finish"):
            await soon(queue.check(CheckRequest(text=CLAIM)))
