"""Measures claim selection, reading deeper and the paper's verdict models.

python -m benchmarks.facsys DATA [selection] [deeper] [veracity]
"""

import asyncio
from pathlib import Path

import click

from benchmarks.facsys import deeper, selection
from benchmarks.facsys.articles import dnf_stories, snopes_stories, summaries_of
from benchmarks.facsys.veracity import veracity_table
from benchmarks.report import write_section
from inference.claim_spotter import ClaimSpotter
from inference.embedding import Embedder
from inference.runtime import choose_runtime

PARTS = ("selection", "deeper", "veracity")


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--cache", type=click.Path(path_type=Path), default=".cache/facsys", help="For summaries and states.")
@click.option("--choosing", is_flag=True, help="Print the figures on the data that rules were chosen on.")
def main(data: Path, parts: tuple[str, ...], cache: Path, choosing: bool) -> None:
    runtime = choose_runtime()
    embedder = Embedder(runtime)
    cache.mkdir(parents=True, exist_ok=True)
    if "selection" in (parts or PARTS):
        spotter, checked = ClaimSpotter(embedder), snopes_stories(data)
        marked = [story for story in dnf_stories(data) if story.marked]
        stories = [story for story in [*checked, *marked] if story.is_for_choosing == choosing]
        ways = selection.choosers(spotter, summaries_of(stories, runtime, cache / "summaries.json"))
        if choosing:
            print(selection.selection_table(stories, ways))
            return
        write_section("facsys.md", "selection", selection.selection_table(stories, ways))
        write_section("facsys.md", "speed", selection.speed_table(checked, spotter))
    if "deeper" in (parts or PARTS):
        if choosing:
            print(asyncio.run(deeper.deeper_table({"Validation": deeper.validation(data)}, runtime, embedder, cache)))
            return
        sets = {"Written answers": deeper.written(data, "dev"), "Retrieved sentences": deeper.retrieved(data)}
        write_section("facsys.md", "deeper", asyncio.run(deeper.deeper_table(sets, runtime, embedder, cache)))
    if "veracity" in (parts or PARTS):
        write_section("facsys.md", "veracity", veracity_table(data, runtime, embedder, cache))


if __name__ == "__main__":
    main()
