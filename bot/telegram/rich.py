"""Reads a rich message's raw JSON, for which python-telegram-bot has no class."""

from collections.abc import Iterator
from typing import Any


def rich_lines(block: Any) -> Iterator[str]:
    """Goes by field and not by block type, so that new types are read too."""
    match block:
        case str():
            yield block
        case list():
            for child in block:
                yield from rich_lines(child)
        case dict():
            yield _rich_text(block.get("summary") or block.get("text"))
            yield from rich_lines(block.get("blocks") or block.get("items"))
            for row in block.get("cells") or ():
                yield ", ".join(map(_rich_text, row))
            yield _rich_text(block.get("caption"))
            yield _rich_text(block.get("credit"))


def _rich_text(text: Any) -> str:
    match text:
        case str():
            return text
        case list():
            return "".join(map(_rich_text, text))
        case {"text": inner} | {"alternative_text": inner} | {"expression": inner}:
            return _rich_text(inner)
    return ""


def rich_links(node: Any) -> Iterator[str]:
    match node:
        case {"type": "url", "url": str(url)}:
            yield url
        case dict() | list():
            for child in node.values() if isinstance(node, dict) else node:
                yield from rich_links(child)
