"""What several commands share."""

import codecs
import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from retrieval.lines import capped_lines

if TYPE_CHECKING:
    from pydantic import ValidationError

    from bot.core.reply import Reply
    from bot.model_wiring import ModelParts

MAX_LINE_BYTES = 4_000_000
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def build_parts() -> ModelParts:
    from bot.settings import load_settings

    settings = load_settings()  # First, so that a bad setting is reported before torch loads.
    from bot.model_wiring import ModelParts

    return ModelParts(settings)


def batch_lines(file: BinaryIO) -> Iterator[bytes]:
    """Every line, blank ones too. One past the limit comes cut short, so that it fails alone."""
    return (line.removeprefix(codecs.BOM_UTF8) for line in capped_lines(file, MAX_LINE_BYTES))


def line_error(line: bytes, error: ValidationError) -> dict[str, str]:
    if not line.strip():
        return {"error": "The line is empty."}
    if len(line) >= MAX_LINE_BYTES:
        return {"error": f"A line may have at most {MAX_LINE_BYTES:,} bytes."}
    problem = error.errors()[0]
    return {"error": ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))}


def echo_json(value: Any) -> None:
    click.echo(json.dumps(value))


def echo_text(text: str) -> None:
    """Outside text must not drive the terminal."""
    click.echo("".join(char for char in text if char == "\n" or unicodedata.category(char) not in ("Cc", "Cs")))


def echo_reply(reply: Reply) -> None:
    for line in reply.lines:
        echo_text("".join(span.text for span in line))
        for span in line:
            if span.url:
                echo_text(f"   {''.join(span.url.split())}")
