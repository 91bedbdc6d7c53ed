"""`factstop run` and `factstop migrate`."""

import logging

import click

from bot.cli.common import build_parts


@click.command()
def run() -> None:
    """Start the bots that have a token."""
    import asyncio

    from bot.bots import NO_TOKEN
    from bot.settings import load_settings, reveal

    settings = load_settings()
    if not (reveal(settings.telegram_token) or reveal(settings.discord_token)):
        raise click.ClickException(NO_TOKEN)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for package in ("bot", "retrieval"):
        logging.getLogger(package).setLevel(logging.INFO)
    from bot.serving import serve

    asyncio.run(serve(build_parts()))


@click.command()
def migrate() -> None:
    """Bring the database up to date. Every other command does so too."""
    from bot.settings import load_settings
    from bot.store.database import open_database

    open_database(load_settings()).dispose()
    click.echo("The database is up to date.")
