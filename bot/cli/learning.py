"""`factstop retrain` and `factstop models`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.common import EXISTING_FILE, build_parts

if TYPE_CHECKING:
    from bot.store.models import Version


@click.command()
@click.option(
    "--reference",
    type=EXISTING_FILE,
    help="Labelled claims to keep as the replay examples and fixed test set of your own FACTSTOP_MODEL.",
)
def retrain(reference: Path | None) -> None:
    """Retrain the assessor on the approved corrections. The result goes live only if it is better."""
    parts = build_parts()
    from tqdm import tqdm

    from bot.learning import retraining
    from bot.learning.reference import store_reference
    from inference.training.examples import read_examples

    if reference:
        try:
            store_reference(parts.engine, parts.examiner, tqdm(read_examples(reference), "Reading", unit="claim"))
        except ValueError as error:
            raise click.ClickException(str(error)) from None
    click.echo(retraining.retrain(parts.engine, parts.examiner))


@click.command()
@click.argument("action", type=click.Choice(["list", "rollback"]), default="list")
@click.argument("version", type=int, required=False)
def models(action: str, version: int | None) -> None:
    """List the assessor's versions, or roll back.

    `rollback VERSION` makes any version live, and 0 is the base model. Without VERSION, it is the last one before the
    live one that was not rejected.
    """
    import asyncio

    from bot.settings import load_settings
    from bot.store.decisions import DecisionStore
    from bot.store.models import ModelStore, VersionError
    from bot.store.sign_in import TERMINAL
    from bot.wiring import Parts
    from inference.learning.base import base_version

    if action == "list" and version is not None:
        raise click.UsageError("Only `rollback` takes a version.")
    parts = Parts(load_settings())
    store = ModelStore(parts.engine, base_version(parts.settings.model))
    versions = asyncio.run(store.versions())
    if action == "list":
        click.echo("\n".join(line for each in versions for line in _lines(each)))
        return
    version = _previous(versions) if version is None else version
    try:
        asyncio.run(store.make_live(version))
    except VersionError as error:
        raise click.ClickException(str(error)) from None
    asyncio.run(DecisionStore(parts.engine, TERMINAL).note_model(version))
    click.echo(f"{f'Version {version}' if version else 'The base model'} is live.")


def _previous(versions: list[Version]) -> int:
    live = next(each.id for each in versions if each.is_live)
    if not live:
        raise click.ClickException("The base model is live, and nothing comes before it.")
    return next(each.id for each in versions if each.id < live and each.fits and not each.rejection)


def _lines(version: Version) -> list[str]:
    notes = [
        f"{version.created_at:%Y-%m-%d %H:%M} UTC" if version.created_at else "base model",
        "live" if version.is_live else "",
        "" if version.fits else "for another base model",
        f"rejected: {version.rejection}" if version.rejection else "",
    ]
    figures = version.figures.lines() if version.figures else []
    return [" · ".join([f"{version.id:<3} {version.name}", *filter(None, notes)]), *(f"    {line}" for line in figures)]
