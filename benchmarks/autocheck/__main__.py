"""python -m benchmarks.autocheck DATA HOME [--development], where HOME is a data folder with the feed imported."""

import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import click
from sqlmodel import Session, col, select

from benchmarks.corpora import public
from benchmarks.report import table, write_section
from bot.core.checker import CheckRequest
from bot.core.groups.policy import Outcome
from bot.core.groups.rehearsal import Rehearsal
from bot.core.pipeline import today
from bot.model_wiring import ModelParts
from bot.settings import load_settings
from inference.labels import Verdict
from inference.training.scores import Share
from retrieval.library.library import Candidate, Library
from retrieval.library.tables import FactCheckRow
from retrieval.ratings import verdict_of

REWORDINGS = Path(__file__).with_name("rewordings.txt")
TRAINED_ON_MESSAGES = 3000
TRUE_CLAIMS = 800


@dataclass(frozen=True)
class Case:
    text: str
    day: date | None = None  # It is checked as of its fact-check's date, as some claims are tied to a moment.
    hidden_url: str | None = None


class Without:
    """The library, less the page of the claim being checked."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.url: str | None = None

    def search(self, text: str, limit: int) -> list[Candidate]:
        return [found for found in self._library.search(text, limit + 2) if found.fact_check.url != self.url][:limit]


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("home", type=click.Path(exists=True, path_type=Path))
@click.option("--development", is_flag=True, help="Use the other half of each set, print the misses and write nothing.")
@click.option("--only", type=click.Choice(["chat", "true", "false"]), multiple=True)
def main(data: Path, home: Path, development: bool, only: tuple[str, ...]) -> None:
    parts = ModelParts(load_settings().apart_in(home))
    cases = {name: each for name, each in _cases(data, parts, development).items() if name in only or not only}
    rows = asyncio.run(_measure(parts, cases, development))
    body = table(["Messages", "Spoken on", "Messages a second"], rows)
    print(body) if development or only else write_section("admins.md", "autocheck", body)


def _cases(data: Path, parts: ModelParts, development: bool) -> dict[str, list[Case]]:
    with Session(parts.engine) as session:
        feed = session.exec(select(FactCheckRow).where(~col(FactCheckRow.is_summary)).order_by(FactCheckRow.key)).all()
    half = slice(int(not development), None, 2)
    true = [row for row in feed if verdict_of(row.rating) is Verdict.TRUE][half]
    by_key = {row.key[:8]: row for row in feed}
    lines = [line.split(" ", 1) for line in REWORDINGS.read_text("utf-8").splitlines() if not line.startswith("#")]
    messages = [Case(row["text"]) for row in public.json_lines(data / "chat" / "sms.jsonl")]
    return {
        "chat": messages[:TRAINED_ON_MESSAGES] if development else messages[TRAINED_ON_MESSAGES:],
        "true": [Case(row.claim, row.published, row.url) for row in random.Random(0).sample(true, TRUE_CLAIMS)],
        "false": [Case(text, by_key[key].published) for key, text in lines[half]],
    }


async def _measure(parts: ModelParts, cases: dict[str, list[Case]], show_misses: bool) -> Sequence[Sequence[str]]:
    names = {
        "chat": "Ordinary text messages",
        "true": "True claims, own record taken out",
        "false": "Reworded false claims",
    }
    library, rows = Without(parts.library), []
    parts.matcher = parts.matcher.over(library)
    parts.load()
    async with parts.pipeline() as pipeline:
        rehearsal = Rehearsal(pipeline)
        for kind, each in cases.items():
            started, spoken = time.perf_counter(), 0
            for case in each:
                library.url, pipeline.today = case.hidden_url, (lambda day=case.day: day or today())  # type: ignore[misc]
                result, outcome = await rehearsal.check(CheckRequest(text=case.text))
                spoken += outcome is Outcome.REPLIED
                if show_misses and (outcome is Outcome.REPLIED) != (kind == "false"):
                    print(kind, repr(case.text), outcome, *result.notes, [cited.claim for cited in result.fact_checks])
            rows.append(
                [names[kind], str(Share(spoken, len(each))), f"{len(each) / (time.perf_counter() - started):,.0f}"]
            )
    return rows


if __name__ == "__main__":
    main()
