"""Measures claim selection and the paper's verdict models.

python -m benchmarks.facsys DATA [selection] [veracity]
"""

from pathlib import Path

import click

from benchmarks.facsys import selection
from benchmarks.facsys.articles import dnf_stories, snopes_stories, summaries_of
from benchmarks.facsys.veracity import veracity_table
from benchmarks.report import write_section
from inference.claim_spotter import ClaimSpotter
from inference.embedding import Embedder
from inference.runtime import choose_runtime

PARTS = ("selection", "veracity")


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--cache", type=click.Path(path_type=Path), default=".cache/facsys", help="For summaries and states.")
@click.option("--choosing", is_flag=True, help="Print selection's figures on the half that it was chosen on.")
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
    if "veracity" in (parts or PARTS):
        write_section("facsys.md", "veracity", veracity_table(data, runtime, embedder, cache))


if __name__ == "__main__":
    main()
