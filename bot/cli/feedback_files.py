"""`factstop feedback export` and `import`."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from bot.cli.common import echo_text

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from retrieval.library.importing.dates import DateOrder

MAX_FILE_BYTES = 100_000_000
MAX_LINES_NAMED = 50


@click.command()
@click.argument("file", type=click.File("wb", lazy=True), default="-")
@click.option("--csv", "is_csv", is_flag=True, help="Write CSV, as for a FILE that ends in .csv.")
def export(file: BinaryIO, is_csv: bool) -> None:
    """Write the live corrections as JSON Lines, which `import` takes back."""
    from bot.review.files import as_csv, as_json_lines
    from bot.store.corrections import CorrectionStore

    with database() as engine:
        drafts = asyncio.run(CorrectionStore(engine).live())
    write = as_csv if is_csv or _suffix(file) == ".csv" else as_json_lines
    file.write(write(drafts).encode())


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--approve", is_flag=True, help="Make them live now. Otherwise they wait in the queue.")
@click.option("--encoding", default="utf-8-sig", help="For a file that is not UTF-8, such as cp1252.")
@click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="For dates such as 01/02/2024.")
def import_file(file: BinaryIO, approve: bool, encoding: str, date_order: DateOrder | None) -> None:
    """Import corrections from JSON Lines or CSV. A line has `text`, `label` and optionally `evidence`."""
    from bot.review.files import LineReport, read_drafts
    from bot.store.imports import ImportStore
    from bot.store.sign_in import TERMINAL

    report, text = LineReport(), _text_of(file, encoding)
    with database() as engine:
        drafts, store = read_drafts(text, _suffix(file), report, date_order), ImportStore(engine, TERMINAL)
        decision = asyncio.run(store.approve(drafts, report) if approve else store.propose(drafts, report))
    added = "approved" if approve else "added to the queue"
    click.echo(f"{report.added:,} {added}, {report.unchanged:,} unchanged, {len(report.bad_lines):,} skipped")
    for line in [*report.bad_lines[:MAX_LINES_NAMED], *str(report).splitlines()[1:]]:
        echo_text(f"  {line.strip()}")
    if decision:
        click.echo(f"`factstop feedback undo {decision.id}` takes them back.")
    if report.bad_lines and not drafts:
        raise click.ClickException("The file holds no usable line.")


@contextmanager
def database() -> Iterator[Engine]:
    from bot.settings import load_settings
    from bot.store.database import open_database
    from retrieval.library.report import BrokenRecordError, LibraryError

    engine = open_database(load_settings())
    try:
        yield engine
    except (BrokenRecordError, LibraryError) as error:
        raise click.ClickException(str(error)) from None
    finally:
        engine.dispose()


def _suffix(file: BinaryIO) -> str:
    return Path(str(getattr(file, "name", ""))).suffix.lower()


def _text_of(file: BinaryIO, encoding: str) -> str:
    from bot.review.files import MAX_RECORDS

    if len(content := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        raise click.ClickException(f"A file may have at most {MAX_FILE_BYTES:,} bytes. Split it.")
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_RECORDS:
        raise click.ClickException(f"A file may have at most {MAX_RECORDS:,} lines. Split it.")
    try:
        return content.decode(encoding)
    except UnicodeError, LookupError:
        advice = "Save it as UTF-8, or name its encoding, such as --encoding cp1252 or --encoding utf-16."
        raise click.ClickException(f"That is not {encoding.removesuffix('-sig')} text. {advice}") from None
