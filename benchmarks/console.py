"""Processor time of the console and of corrections, on a busy deployment's database.

python -m benchmarks.console DATA
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path

import click
from fastapi.testclient import TestClient
from sqlalchemy import Engine, insert

from benchmarks.library import FEED
from benchmarks.report import table, write_section
from bot.core.checker import CheckRequest, key_of, new_id
from bot.core.correction_vectors import EMBEDDED_AT_A_TIME
from bot.core.corrections import Corrections
from bot.core.finding import unread
from bot.core.post import read_request
from bot.model_wiring import ModelParts
from bot.review.draft import Draft
from bot.review.files import LineReport, as_json_lines, read_drafts
from bot.settings import Settings
from bot.store.access import now
from bot.store.imports import ImportStore
from bot.store.sign_in import TERMINAL, SignInStore
from bot.store.tables.checks import CheckRow, VoteRow
from bot.web.app import console
from retrieval.library.cleaning import clean_text
from retrieval.library.importing.claim_review import records_in
from retrieval.library.importing.json_stream import json_elements
from retrieval.library.report import Report

CHECKS, FLAGS, CORRECTIONS, FLAGGED_CLAIMS, POSTS = 100_000, 10_000, 10_000, 3000, 100


def milliseconds(step: Callable[[], object]) -> float:
    start = time.process_time()
    step()
    return 1000 * (time.process_time() - start)


def add_checks(engine: Engine, claims: Sequence[str], rng: random.Random) -> None:
    keys = {claim: key_of(claim) for claim in claims}
    fixed = {"platform": "telegram", "claims": [], "basis": "none", "confidence": 0, "available": 0, "model": ""}
    checks = [
        fixed
        | {"id": new_id(), "created_at": now() - timedelta(30 * rng.random()), "seconds": rng.random()}
        | {"chat_id": -rng.randrange(500), "member_id": rng.randrange(5000), "verdict": "unverified"}
        | {"text": claim, "about": claim, "claim_key": keys[claim]}
        for claim in rng.choices(claims, k=CHECKS)
    ]
    flags = [
        {"check_id": check["id"], "member_id": check["member_id"], "cast_at": check["created_at"]}
        | {"platform": "telegram", "helpful": False, "should_be": "false"}
        for check in checks[:FLAGS]
    ]
    with engine.begin() as connection:
        connection.execute(insert(CheckRow), checks)
        connection.execute(insert(VoteRow), flags)


def page_times(parts: ModelParts, claim: str) -> dict[str, float]:
    pages = {"Queue": "/", "Queue, searched": "/?q=vaccine", "A claim": f"/claims/{key_of(claim)}"}
    with TestClient(console(parts.settings, parts.engine, None)) as client:  # type: ignore[arg-type]
        link = asyncio.run(SignInStore(parts.engine).new_link("", TERMINAL))
        client.post("/sign-in", data={"token": link.partition("=")[2]})
        return {
            name: statistics.median(milliseconds(lambda: client.get(path).raise_for_status()) for _ in range(3))  # noqa: B023
            for name, path in (pages | {"Dashboard": "/dashboard"}).items()
        }


def correction_times(parts: ModelParts, corrected: Sequence[str], others: Sequence[str]) -> dict[str, float]:
    file, report = as_json_lines(Draft(claim, "false", key_of(claim)) for claim in corrected), LineReport()
    store, corrections = ImportStore(parts.engine, TERMINAL), Corrections(parts.engine, parts.embedder, parts.matcher)

    def overrule(text: str) -> float:
        post = read_request(CheckRequest(text=text))
        return milliseconds(partial(corrections.overrule, unread(post.statement), post, now().date()))

    times = {
        "Importing the corrections": milliseconds(
            lambda: asyncio.run(store.approve(read_drafts(file, "", report), report))
        ),
        "Loading them, in the first check": milliseconds(corrections.catch_up),
    }
    rounds = [milliseconds(corrections.catch_up) for _ in range(CORRECTIONS // EMBEDDED_AT_A_TIME)]
    restarted = Corrections(parts.engine, parts.embedder, parts.matcher)
    times |= {
        f"Embedding them, in each of the next {len(rounds)} checks": statistics.median(rounds),
        "Loading them after a restart": milliseconds(restarted.catch_up),
        "Looking for new ones, before each check": milliseconds(corrections.catch_up),
        "Answering a corrected claim": statistics.median(map(overrule, corrected[:POSTS])),
    }
    other = statistics.quantiles(map(overrule, others), n=10)
    return times | {"Any other claim": other[4], "Any other claim, 90th percentile": other[8]}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    with (data / FEED).open(encoding="utf-8") as file:
        texts = [clean_text(record.fields["claim"]) for record in records_in(json_elements(file), Report())]
    claims, rng = list({key_of(text): text for text in texts if 30 < len(text) < 300}.values()), random.Random(0)
    rng.shuffle(claims)
    with tempfile.TemporaryDirectory() as home:
        parts = ModelParts(Settings().apart_in(Path(home)))
        add_checks(parts.engine, claims[-FLAGGED_CLAIMS:], rng)
        times = correction_times(parts, claims[:CORRECTIONS], claims[-POSTS:]) | page_times(parts, claims[-1])
    rows = [(name, f"{value:,.{int(value < 10)}f} ms") for name, value in times.items()]
    write_section("maintainers.md", "console-speed", table(("Step", "Processor time"), rows))


if __name__ == "__main__":
    main()
