"""python -m benchmarks.autocheck DATA HOME [--development], where HOME is a data folder with the feed imported."""

import asyncio
import time
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.autocheck.cases import Case, Kind, read_cases
from benchmarks.matching.cache import CachedBackbone, CachedReranker
from benchmarks.matching.corpus import LibraryWithout
from benchmarks.report import table, write_section
from bot.core.checker import CheckRequest
from bot.core.groups.policy import MISLEADING, Outcome
from bot.core.groups.rehearsal import Rehearsal
from bot.core.pipeline import today
from bot.model_wiring import ModelParts
from bot.settings import load_settings
from retrieval.matching.matcher import Matcher
from retrieval.multilingual.across import Across

REWORDINGS = Path(__file__).with_name("rewordings.txt")
HEADER = ["Messages", "Target", "Spoken on", "Share"]
TARGETS = {
    Kind.CHAT: ["Ordinary text messages", "at most 1 in 3,000"],
    Kind.TRUE: ["True claims, own record taken out", "at most 1 in 200"],
    Kind.FALSE: ["Reworded false claims", "at least 80%"],
}


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("home", type=click.Path(exists=True, path_type=Path))
@click.option("--development", is_flag=True, help="Use the other part of each set, print the misses and write nothing.")
@click.option("--only", type=click.Choice(Kind, case_sensitive=False), multiple=True)
def main(data: Path, home: Path, development: bool, only: tuple[Kind, ...]) -> None:
    parts = ModelParts(load_settings().apart_in(home))
    library, reranker = LibraryWithout(parts.library, frozenset()), None
    if development:
        parts.backbone, reranker = CachedBackbone(home, parts.runtime), CachedReranker(home, parts.runtime)
    across = Across(parts.library.search_across, parts.multilingual)
    parts.matcher = Matcher(library, parts.backbone, reranker, across=across)
    parts.load()
    cases = {kind: read_cases(kind, data, REWORDINGS, parts.engine, development) for kind in only or Kind}
    body = asyncio.run(_measure(parts, library, cases, development))
    print(body) if development or only else write_section("admins.md", "autocheck", body)


async def _measure(parts: ModelParts, library: LibraryWithout, cases: dict[Kind, list[Case]], show_misses: bool) -> str:
    rows, speed = [], ""
    async with parts.pipeline() as pipeline:
        rehearsal = Rehearsal(pipeline)

        async def check(case: Case, kind: Kind) -> tuple[bool, bool]:
            """Whether it speaks, and whether it finds the message misleading."""
            library.urls, pipeline.today = case.hidden_urls, lambda: case.day or today()
            result, outcome = await rehearsal.check(CheckRequest(text=case.text))
            if show_misses and (outcome is Outcome.REPLIED) != (kind is Kind.FALSE):
                cited = [(item.claim, item.rating) for item in result.fact_checks]
                print(kind, repr(case.text), outcome, *result.notes, cited, flush=True)
            return outcome is Outcome.REPLIED, result.verdict in MISLEADING

        for kind, each in cases.items():
            started = time.process_time()
            spoken, refuted = zip(*[await check(case, kind) for case in each], strict=True)
            rows.append([*TARGETS[kind], *_figures(spoken)])
            if kind is Kind.CHAT:
                rate = len(each) / (time.process_time() - started)
                speed = f"\n\nOne core got through {rate:,.0f} text messages a second, checks included."
            if kind is Kind.TRUE:
                rows.append(["The same, called false or mixed when a member asks", "", *_figures(refuted)])
            if kind is Kind.FALSE:
                of_words = [spoke for spoke, case in zip(spoken, each, strict=True) if not case.is_of_media]
                rows.append(["The same, less those of a photo or video", "", *_figures(of_words)])
    return table(HEADER, rows) + speed


def _figures(spoken: Sequence[bool]) -> list[str]:
    return [f"{sum(spoken):,} of {len(spoken):,}", f"{100 * sum(spoken) / len(spoken):.3g}%"]


if __name__ == "__main__":
    main()
