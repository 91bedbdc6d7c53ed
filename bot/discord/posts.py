"""A Discord message in, its content out."""

import re
from collections.abc import Iterable, Iterator, Sequence

import discord

from bot.core.chat.events import Content
from bot.discord.pictures import is_picture, name_of

_MASKED_LINK = re.compile(r"\[([^\[\]\n]+)\]\(<?(https?://(?:[^\s()<>]|\([^\s()<>]*\))+)>?(?: +\"[^\"\n]*\")?\)")
_BRACKETED_ADDRESS = re.compile(r"<(https?://[^\s<>]+)>")
_MENTION_OR_EMOJI = re.compile(r"<(?:@[!&]?|#|a?:\w+:)\d+>|(?<!\w)@(?:everyone|here)\b")
_LINE_MARK = re.compile(r"^(?:#{1,3}|-#|>|>>>) ", re.MULTILINE)
# Pairs only: discord.utils.remove_markdown would also take the sign from "-5" and the star from "5*3".
_STYLED = re.compile(
    r"(?P<address>https?://[^\s*|`]+)"
    r"|(?<![^\W_])(?P<mark>\*{1,3}|_{1,2}|\|\||`{1,3})(?P<words>\S.*?)(?P=mark)(?![^\W_])"
)
_PICTURE_EMBEDS = ("image", "gifv")


def read_post(message: discord.Message) -> Content:
    """A forward has no content of its own: the post is in its snapshot."""
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    texts: list[str | None] = []
    links = []
    for part in parts:
        # discord.py leaves the attribute unset when Discord omits the field.
        texts += [part.content, *_component_texts(getattr(part, "components", ()))]
        for embed in part.embeds:
            if embed.type in _PICTURE_EMBEDS:
                continue
            texts += [embed.title, embed.description, *(f"{field.name}: {field.value}" for field in embed.fields)]
            if embed.url and embed.url not in part.content:
                links.append(embed.url)
    markdown = "\n\n".join(dict.fromkeys(filter(None, texts)))
    written = read_written(markdown, [attachment for part in parts for attachment in part.attachments], message)
    is_forward, has_sticker = bool(message.message_snapshots), any(part.stickers for part in parts)
    return Content(links=links, is_forward=is_forward, has_other_media=has_sticker).joined(written)


def read_written(
    markdown: str, attachments: Sequence[discord.Attachment] = (), message: discord.Message | None = None
) -> Content:
    return Content(
        text=_as_shown(markdown),
        links=list(dict.fromkeys(address for _label, address in _MASKED_LINK.findall(markdown))),
        pictures=[name_of(attachment, message) for attachment in attachments if is_picture(attachment)],
        has_other_media=not all(map(is_picture, attachments)),
    )


def _component_texts(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        elif isinstance(component, discord.Container | discord.SectionComponent):
            yield from _component_texts(component.children)


def _as_shown(markdown: str) -> str:
    text = _BRACKETED_ADDRESS.sub(r"\1", _MASKED_LINK.sub(r"\1", markdown))
    return _unstyled(_LINE_MARK.sub("", _MENTION_OR_EMOJI.sub("", text))).strip()


def _unstyled(text: str) -> str:
    return _STYLED.sub(lambda found: found["address"] or _unstyled(found["words"]), text)
