"""The commands that run a deployment and look after its database."""

from pathlib import Path

import click

from bot.cli.common import EXISTING_FILE, build_parts


@click.command()
def run() -> None:
    """Start the console and the bots that have a token."""
    import asyncio

    from bot.operations.logs import configure_logs
    from bot.settings import load_settings

    settings = load_settings()
    configure_logs()
    from bot.bots import NO_TOKEN
    from bot.serving import serve

    if not (settings.telegram_token or settings.discord_token):
        click.echo(NO_TOKEN, err=True)
    asyncio.run(serve(settings))


@click.command()
def worker() -> None:
    """Take checks from the queue at REDIS_URL."""
    import asyncio

    from bot.operations.logs import configure_logs
    from bot.settings import load_settings, reveal

    if not (redis_url := reveal(load_settings().redis_url)):
        raise click.ClickException("A worker needs REDIS_URL. Without it, `factstop run` does the checks itself.")
    configure_logs()
    from bot.model_serving import work

    asyncio.run(work(build_parts(), redis_url))


@click.command()
def migrate() -> None:
    """Bring the database up to date. Every other command does so too."""
    from bot.settings import load_settings
    from bot.store.database import open_database

    open_database(load_settings()).dispose()
    click.echo("The database is up to date.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the whole database to a new FILE. The bots may keep running."""
    from bot.operations.backup import back_up
    from bot.settings import load_settings
    from bot.store.database import open_database

    settings = load_settings()
    click.echo(f"Wrote {back_up(settings, open_database(settings), file):,} rows to {file}.")


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--replace", is_flag=True, help="Erase what the database holds now.")
def restore(file: Path, replace: bool) -> None:
    """Fill the database from a backup, made from SQLite or PostgreSQL."""
    from bot.operations import backup
    from bot.settings import load_settings
    from bot.store.database import open_database

    settings = load_settings()
    click.echo(f"Restored {backup.restore(settings, open_database(settings), file, replace=replace):,} rows.")
