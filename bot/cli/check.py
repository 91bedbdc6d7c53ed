"""`factstop check`."""

from typing import BinaryIO

import click

from bot.cli.common import build_parts


@click.command()
@click.argument("post", nargs=-1, metavar="TEXT|URL|FILE|-")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--batch", type=click.File("rb"), help="A JSON Lines file. Prints one JSON line for each line in it.")
@click.option("--auto", is_flag=True, help="As a typed message in a group with auto-check on for all messages.")
def check(post: tuple[str, ...], as_json: bool, batch: BinaryIO | None, auto: bool) -> None:
    """Check a post, as the bots would."""
    import asyncio

    from bot.cli.checking import check_batch, check_one
    from bot.cli.posts import request_of

    if bool(post) == bool(batch):
        raise click.UsageError("Give either a post or --batch FILE.")
    if batch:
        asyncio.run(check_batch(build_parts(), batch, auto=auto))
    else:
        request = request_of(" ".join(post))
        asyncio.run(check_one(build_parts(), request, auto=auto, as_json=as_json))
