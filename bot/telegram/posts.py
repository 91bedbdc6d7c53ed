"""Telegram messages in, a check request out."""

from collections.abc import Iterator, Sequence
from typing import Any

from telegram import Message, MessageOriginChannel

from bot.core.checker import CheckRequest, Platform


def read_post(messages: Sequence[Message]) -> CheckRequest:
    """One message, or the parts of an album, any of which may have a caption."""
    texts = dict.fromkeys(text for message in messages if (text := _text(message)))
    links = dict.fromkeys(link for message in messages for link in _hidden_links(message))
    if source := _source(messages[0]):
        links[source] = None
    return CheckRequest(
        text="\n\n".join(texts),
        links=[link for link in links if link.lower().startswith(("https://", "http://"))],
        platform=Platform.TELEGRAM,
    )


def _text(message: Message) -> str:
    return message.text or message.caption or "\n".join(filter(None, _rich_lines(_rich_message(message))))


def _hidden_links(message: Message) -> Iterator[str]:
    yield from (entity.url for entity in (*message.entities, *message.caption_entities) if entity.url)
    yield from _rich_links(_rich_message(message))
    # An author can delete an address from the text and keep its preview.
    preview = message.link_preview_options
    if preview and isinstance(preview.url, str) and preview.url not in (message.text or ""):
        yield preview.url


def _source(message: Message) -> str | None:
    origin = message.forward_origin
    if isinstance(origin, MessageOriginChannel) and origin.chat.username:
        return f"https://t.me/{origin.chat.username}/{origin.message_id}"
    return None


def _rich_message(message: Message) -> Any:
    """Raw JSON, as python-telegram-bot has no class for it."""
    return message.api_kwargs.get("rich_message")


def _rich_lines(block: Any) -> Iterator[str]:
    """Goes by field and not by block type, so that new types are read too."""
    match block:
        case str():
            yield block
        case list():
            for child in block:
                yield from _rich_lines(child)
        case dict():
            yield _rich_text(block.get("summary") or block.get("text"))
            yield from _rich_lines(block.get("blocks") or block.get("items"))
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


def _rich_links(node: Any) -> Iterator[str]:
    match node:
        case {"type": "url", "url": str(url)}:
            yield url
        case dict() | list():
            for child in node.values() if isinstance(node, dict) else node:
                yield from _rich_links(child)
