"""`factstop console`."""

import click


@click.command()
def console() -> None:
    """Print a link that signs you in to the console, once."""
    import asyncio

    from bot.settings import load_settings
    from bot.store.sign_in import LINK_MINUTES, TERMINAL, SignInStore
    from bot.wiring import Parts

    parts = Parts(load_settings())
    click.echo(asyncio.run(SignInStore(parts.engine).new_link(parts.settings.console_url, TERMINAL)))
    click.echo(f"It works once, within {LINK_MINUTES} minutes, while `factstop run` is running.", err=True)
