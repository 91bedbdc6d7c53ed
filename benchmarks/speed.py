"""Time through each interface, and the evidence model beside SEE as printed.

python -m benchmarks.speed DATA HOME, where HOME is a data folder with the fact-check feed imported.
"""

import asyncio
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Any

import click
import torch

from benchmarks.corpora import public
from benchmarks.report import table, write_section
from inference.backbone import Backbone
from inference.runtime import Runtime, choose_runtime
from inference.see.config import DEFAULT, PAPER
from inference.see.model import SHIPPED_WEIGHTS, See
from inference.training.examples import Example
from retrieval.library.starter import STARTER_FILE
from retrieval.records import Evidence
from tests.fakes.chat import pointing_at
from tests.fakes.discord import FakeDiscord
from tests.fakes.search import FakeSearch
from tests.fakes.telegram import FakeTelegram

PAGE = "performance.md"
COMMAND = [sys.executable, "-m", "bot.cli"]
MODEL_CLAIMS = 40
POSTS = 12
PRINTED_DECODERS = 4
LONG_POST_CHARS = 1900


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("home", type=click.Path(exists=True, path_type=Path))
def main(data: Path, home: Path) -> None:
    claims = random.Random(0).sample(public.averitec_retrieved(data), MODEL_CLAIMS)
    write_section(PAGE, "model", _beside_the_paper(claims))
    articles = [row["body"] for row in public.json_lines(data / "articles" / "dnf300-bodies.jsonl")]
    posts = {
        "A known rumour": [row["claim"] for row in public.json_lines(STARTER_FILE)][:POSTS],
        "A new claim, ten search results": [example.text for example in claims[:POSTS]],
        "An article of 1,900 characters": [text[:LONG_POST_CHARS] for text in articles if len(text) > 2000][:POSTS],
        "Ten times that": [" ".join(articles[n : n + 40])[: 10 * LONG_POST_CHARS] for n in range(0, 160, 40)],
    }
    write_section(PAGE, "interfaces", asyncio.run(_through_each_interface(home, posts, claims)))


@torch.inference_mode()
def _beside_the_paper(claims: Sequence[Example]) -> str:
    runtime = choose_runtime()
    ours = See.load(SHIPPED_WEIGHTS, Backbone(DEFAULT.encoder, runtime))
    printed = See(PAPER, Backbone(PAPER.encoder, Runtime(runtime.device, torch.float32)))
    backbone = printed.encoder.backbone

    def as_printed(claim: str, items: list[str]) -> None:
        tokens = [backbone.tokenize(text, PAPER.max_tokens) for text in [claim, *items]]
        padded = [torch.nn.functional.pad(ids, (0, PAPER.max_tokens - len(ids))) for ids in tokens]
        states = backbone.encode(padded, len(backbone.layers))
        state = printed.tokens(states[:1])
        for index in range(PRINTED_DECODERS):
            state = printed.cascade.step(index, state, printed.tokens([states[index + 1]]))
        printed.cascade.classifier(state.pooled()).cpu()

    systems: dict[str, Callable[[str, list[str]], object]] = {
        "SEE as printed (float32)": as_printed,
        f"factstop ({runtime})": ours.examine,
    }
    seconds: dict[str, list[float]] = {name: [] for name in systems}
    for example in [claims[0], *claims]:
        for name, examine in systems.items():
            start = time.perf_counter()
            examine(example.text, [item.text for item in example.evidence[: DEFAULT.steps]])
            seconds[name].append(time.perf_counter() - start)
    means = {name: fmean(times[1:]) for name, times in seconds.items()}
    slowest = next(iter(means.values()))
    return table(["", "Mean", "Speed"], [[name, _ms(mean), f"{slowest / mean:.1f}×"] for name, mean in means.items()])


async def _through_each_interface(home: Path, posts: dict[str, list[str]], claims: Sequence[Example]) -> str:
    results = {example.text: example.evidence for example in claims}
    async with FakeTelegram() as telegram, FakeDiscord() as discord, FakeSearch() as web:
        environment = os.environ | {
            "FACTSTOP_HOME": str(home),
            **pointing_at(telegram, discord, web),
            "FACTSTOP_SYNC_HOURS": "0",
            "DATABASE_URL": "",
        }

        async def timed(ask: Callable[[str], Awaitable[Any]], texts: list[str]) -> str:
            times = []
            for text in texts:
                found = results.get(text, claims[0].evidence)
                web.results["searxng"] = [
                    Evidence(item.title, url=f"https://s{n}.example/") for n, item in enumerate(found)
                ]
                start = time.perf_counter()
                await ask(text)
                times.append(time.perf_counter() - start)
            return _ms(median(times))

        columns = []
        bots = await asyncio.create_subprocess_exec(*COMMAND, "run", env=environment)
        for platform in (telegram, discord):
            await platform.ready.wait()

            async def forward(text: str, platform: Any = platform) -> None:
                await platform.forward(text)
                await platform.next_verdict()

            columns.append(
                [await timed(forward, texts) if len(texts[0]) <= LONG_POST_CHARS else "" for texts in posts.values()]
            )
        bots.terminate()
        await bots.wait()

        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        start = time.perf_counter()
        batch: Any = await asyncio.create_subprocess_exec(*COMMAND, "check", "--batch", "-", env=environment, **pipes)

        async def line(text: str) -> None:
            batch.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            await batch.stdout.readline()

        await line("We only use ten percent of our brains")
        first_answer = time.perf_counter() - start
        columns.append([await timed(line, texts) for texts in posts.values()])
        await batch.communicate(b"")
    rows = [[name, *cells] for name, *cells in zip(posts, *columns, strict=True)]
    rows.append(["Start to first answer", "", "", f"{first_answer:.1f} s"])
    return table(["Median", "Telegram", "Discord", "Command line"], rows)


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


if __name__ == "__main__":
    main()
