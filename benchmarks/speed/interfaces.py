"""python -m benchmarks.speed.interfaces DATA HOME

Time through each interface. HOME is a spare data folder with the feed imported, which this fills up to 100,000.
"""

import asyncio
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import click
import httpx
from sqlalchemy import Engine, delete

from benchmarks.corpora import public
from benchmarks.deployment import FACTSTOP, Supervised, World, world
from benchmarks.library import FEED, MadeUpVectors, synthetic_records
from benchmarks.report import table, write_section
from benchmarks.speed import PAGE
from benchmarks.speed.posts import ARTICLE_CHARS, SHORT_POSTS, Kind, Post, kinds
from benchmarks.speed.workload import milliseconds
from bot.model_wiring import ModelParts
from bot.settings import load_settings
from bot.store.sign_in import TERMINAL, SignInStore
from bot.store.tables.chats import QuestionRow
from retrieval.library.library import Library
from retrieval.library.sql import mark_changed
from tests.fakes.site import Site

FACT_CHECKS = 100_000
FIRST_POST = "We only use ten percent of our brains"

Ask = Callable[[Post], Awaitable[bool]]  # False if the interface cannot carry such a post.


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("home", type=click.Path(exists=True, path_type=Path))
def main(data: Path, home: Path) -> None:
    parts = ModelParts(load_settings().apart_in(home))
    library = Library(parts.engine, MadeUpVectors(parts.embedder))
    library.add(synthetic_records(data / FEED, range(library.counts().fact_checks, FACT_CHECKS)))
    with parts.engine.begin() as connection:
        connection.execute(delete(QuestionRow))  # The loopback platforms use the same message ids in every run.
    write_section(PAGE, "interfaces", asyncio.run(_measure(data, home, parts.engine)))


async def _measure(data: Path, home: Path, engine: Engine) -> str:
    claims = random.Random(0).sample(public.averitec_retrieved(data), SHORT_POSTS)
    async with world(FACTSTOP_HOME=str(home)) as place, Site() as site:
        place.serve_evidence_of(claims)
        factstop = [sys.executable, "-m", "benchmarks.speed.with_site", str(site.port)]
        all_kinds = kinds(data, claims, site)
        column = partial(_column, all_kinds, engine)
        async with Supervised([*factstop, "run"], place.environment):
            await asyncio.gather(place.telegram.ready.wait(), place.discord.ready.wait())
            columns = [await column(partial(_in_chat, platform)) for platform in (place.telegram, place.discord)]
            async with httpx.AsyncClient(
                base_url=f"http://127.0.0.1:{place.environment['PORT']}", timeout=60
            ) as client:
                columns.append(await column(await _in_console(client, engine)))
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "limit": 10**7}
        batch = await asyncio.create_subprocess_exec(*factstop, "check", "--batch", "-", env=place.environment, **pipes)
        columns.append(await column(partial(_in_batch, batch)))
        await batch.communicate(b"")
        whole = {"Start to first answer": ["check", FIRST_POST], "`factstop --help`": ["--help"]}
        commands = [[name, "", "", "", await _whole(place, *arguments)] for name, arguments in whole.items()]
    rows = [[kind.name, *cells] for kind, *cells in zip(all_kinds, *columns, strict=True)]
    return table(["Median", "Telegram", "Discord", "Console", "Command line"], rows + commands)


async def _column(all_kinds: Sequence[Kind], engine: Engine, ask: Ask) -> list[str]:
    with engine.begin() as connection:
        mark_changed(connection)  # So that no interface finds another's answers in the cache.
    await ask(FIRST_POST)
    cells = []
    for kind in all_kinds:
        times = []
        for post in kind.posts:
            start = time.perf_counter()
            if await ask(post):
                times.append(time.perf_counter() - start)
        cells.append(milliseconds(median(times)) if times else "")
    return cells


async def _in_chat(platform: Any, post: Post) -> bool:
    if isinstance(post, str) and len(post) > ARTICLE_CHARS:
        return False
    await (platform.forward(post) if isinstance(post, str) else platform.send_photo(post))
    await platform.next_verdict()
    return True


async def _in_console(client: httpx.AsyncClient, engine: Engine) -> Ask:
    token = (await SignInStore(engine).new_link("", TERMINAL)).partition("=")[2]
    [csrf, *_] = re.findall(
        r'name="csrf" value="(\w+)"', (await client.post("/sign-in", data={"token": token}, follow_redirects=True)).text
    )

    async def ask(post: Post) -> bool:
        text, files = (post, None) if isinstance(post, str) else ("", {"picture": post})
        (await client.post("/try", data={"csrf": csrf, "text": text, "search": "on"}, files=files)).raise_for_status()
        return True

    return ask


async def _in_batch(batch: Any, post: Post) -> bool:
    if isinstance(post, bytes):
        return False
    batch.stdin.write(json.dumps({"text": post}).encode() + b"\n")
    return "verdict" in json.loads(await batch.stdout.readline())


async def _whole(place: World, *arguments: str) -> str:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        await (
            await asyncio.create_subprocess_exec(
                *FACTSTOP, *arguments, env=place.environment, stdout=subprocess.DEVNULL
            )
        ).wait()
        times.append(time.perf_counter() - start)
    return milliseconds(median(times))


if __name__ == "__main__":
    main()
