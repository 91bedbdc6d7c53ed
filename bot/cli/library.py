"""`factstop library`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from bot.cli.common import EXISTING_FILE, batch_lines, build_parts, echo_json, echo_text, line_error

if TYPE_CHECKING:
    from retrieval.library.importing.dates import DateOrder
    from retrieval.matching.matcher import Matcher

RESULTS = 5


@click.group()
def library() -> None:
    """The library of published fact-checks and trusted documents."""


@library.command("import")
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE, metavar="FILE...")
@click.option("--publisher", default="", help="For records that name none.")
@click.option(
    "--date-order", type=click.Choice(["day-first", "month-first"]), help="How to read dates such as 01/02/2024."
)
@click.option("--encoding", default="utf-8-sig", help="For a file that is not UTF-8, such as cp1252.")
@click.option("--url", default="", help="Where members can read a document.")
@click.option("--published", type=click.DateTime(["%Y-%m-%d"]), help="A document's date.")
def import_files(
    files: tuple[Path, ...],
    publisher: str,
    date_order: DateOrder | None,
    encoding: str,
    url: str,
    published: datetime | None,
) -> None:
    """Import fact-checks (.json, .jsonl, .csv, .tsv) or trusted documents (.md, .txt)."""
    from retrieval.library.importing.files import import_file
    from retrieval.library.report import LibraryError

    if url and len(files) > 1:
        raise click.UsageError("--url names one document, so give one file.")
    parts = build_parts()
    for path in files:
        try:
            report = import_file(
                parts.library,
                path,
                publisher=publisher,
                date_order=date_order,
                encoding=encoding,
                url=url,
                published=published.date() if published else None,
                show_progress=True,
            )
        except LibraryError as error:
            raise click.ClickException(str(error)) from None
        echo_text(f"{path.name}: {report}")


@library.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove the fact-checks with this link or exact claim, or the document with this file name."""
    if not (removed := build_parts().library.remove(name)):
        raise click.ClickException("Nothing in the library has that link, claim or name.")
    click.echo(f"Removed {removed}.")


@library.command()
def sync() -> None:
    """Download new fact-checks and source ratings. `factstop run` does this by itself."""
    from bot.jobs.sync import sync_everything

    parts = build_parts()
    if parts.settings.offline:
        raise click.ClickException("FACTSTOP_OFFLINE is set, so nothing was synced.")
    click.echo("Syncing. The first time takes several minutes; an interrupted sync keeps what it got.", err=True)
    report = sync_everything(parts.settings, parts.library)
    echo_text(str(report))
    if not report.is_complete:
        raise SystemExit(1)


@library.command()
@click.argument("text", nargs=-1)
@click.option("--batch", type=click.File("rb"), help='A JSON Lines file of {"text": …}. Prints one JSON line for each.')
def search(text: tuple[str, ...], batch: BinaryIO | None) -> None:
    """List the five nearest fact-checks, however far they are."""
    from pydantic import ValidationError

    from bot.core.checker import BatchLine

    if bool(text) == bool(batch):
        raise click.UsageError("Give either a text or --batch FILE.")
    matcher = build_parts().matcher
    if not batch:
        return _echo_nearest(matcher, " ".join(text))
    for line in batch_lines(batch):
        try:
            nearest = matcher.rank(BatchLine.model_validate_json(line).text, RESULTS)
            echo_json({"results": [{"url": hit.url, "claim": hit.claim, "score": score} for hit, score in nearest]})
        except ValidationError as error:
            echo_json(line_error(line, error))
    return None


def _echo_nearest(matcher: Matcher, text: str) -> None:
    for number, (hit, _) in enumerate(matcher.rank(text, RESULTS), 1):
        details = filter(None, [hit.publisher, hit.rating or "unrated", str(hit.published or ""), hit.url])
        echo_text(f"{number}. {hit.claim}{' (our summary)' if hit.is_summary else ''}\n   {' · '.join(details)}")
