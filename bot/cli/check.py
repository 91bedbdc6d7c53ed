"""`factstop check`."""

import os.path
from pathlib import Path
from typing import BinaryIO

import click

from bot.cli.common import batch_lines, build_parts, echo_json, echo_reply, line_error

MAX_FILE_BYTES = 1_000_000
FILE_SUFFIXES = (".txt", ".md", ".json", ".jsonl", ".html", ".png", ".jpg", ".jpeg")


@click.command()
@click.argument("post", nargs=-1, metavar="TEXT|FILE|-")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--batch", type=click.File("rb"), help="A JSON Lines file. Prints one JSON line for each line in it.")
def check(post: tuple[str, ...], as_json: bool, batch: BinaryIO | None) -> None:
    """Check a post, as the bots would."""
    import asyncio

    if bool(post) == bool(batch):
        raise click.UsageError("Give either a post or --batch FILE.")
    asyncio.run(_check_batch(batch) if batch else _check_one(_text_of(" ".join(post)), as_json))


def _text_of(argument: str) -> str:
    # Unlike Path's, this test does not raise on a text too long to be a file name.
    if argument == "-" or os.path.isfile(argument):  # noqa: PTH113
        with click.open_file(argument, "rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise click.ClickException(f"A file may have at most {MAX_FILE_BYTES:,} bytes.")
        try:
            argument = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise click.ClickException("That is not UTF-8 text. Save it as UTF-8, or type the claim.") from None
    elif len(argument.split()) == 1 and "://" not in argument and Path(argument).suffix.lower() in FILE_SUFFIXES:
        raise click.ClickException(f"There is no file named {argument}.")
    if not argument.strip():
        raise click.ClickException("The post is empty.")
    return argument


async def _check_one(text: str, as_json: bool) -> None:
    from bot.core.checker import CheckRequest, RefusedError
    from bot.core.compose import compose

    async with build_parts().desk() as desk:
        try:
            result = await desk.check(CheckRequest(text=text))
        except RefusedError as refusal:
            raise click.ClickException(str(refusal)) from None
    if as_json:
        echo_json(result.as_json())
    else:
        echo_reply(compose(result))


async def _check_batch(file: BinaryIO) -> None:
    from pydantic import ValidationError

    from bot.core.checker import BatchLine, CheckRequest, RefusedError

    async with build_parts().desk() as desk:
        for line in batch_lines(file):
            try:
                request = CheckRequest(**dict(BatchLine.model_validate_json(line)))
                echo_json((await desk.check(request)).as_json())
            except ValidationError as error:
                echo_json(line_error(line, error))
            except RefusedError as refusal:
                echo_json({"error": str(refusal)})
