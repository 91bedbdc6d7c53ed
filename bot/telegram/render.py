"""A reply as Telegram messages. Styles travel as entities beside the text, so no text is ever parsed as markup."""

import math
import re
from dataclasses import dataclass, replace

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, MessageEntity
from telegram.constants import MessageLimit

from bot.core.language import say
from bot.core.layout import paginate, restyle, utf16_units
from bot.core.reply import Buttons, Reply, Span, line

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

_LIMIT = MessageLimit.MAX_TEXT_LENGTH
# Charging each entity this much of the text limit keeps a message within the entity limit too.
_ENTITY_UNITS = math.ceil(_LIMIT / MessageLimit.MESSAGE_ENTITIES)
_MENTION = re.compile(r"(?<!\w)@(?=\w)", re.ASCII)


@dataclass(frozen=True)
class Page(Reply):
    """One of several. An inline message cannot be followed by another, so it shows `abridged` in place of each."""

    abridged: Reply | None = None


def pages(reply: Reply) -> list[Reply]:
    safe = restyle(reply, _without_mentions)
    parts = paginate(safe, _size, _LIMIT)
    if len(parts) == 1:
        return parts
    abridged = _abridged(safe)
    return [Page(part.lines, part.buttons, abridged) for part in parts]


def on_its_own(page: Reply) -> Reply:
    return (page.abridged if isinstance(page, Page) else None) or page


def with_addresses_spelled_out(page: Reply) -> Reply:
    """Telegram does not say which link it refused. As text, the good ones can still be opened."""

    def spelled(span: Span) -> Span:
        return Span(span.text if span.url in ("", span.text) else f"{span.text} ({span.url})", span.bold)

    return on_its_own(pages(restyle(page, spelled))[0])


def entities(page: Reply) -> list[MessageEntity]:
    found = []
    offset = 0
    for spans in page.lines:
        for span in spans:
            length = utf16_units(span.text)
            if span.bold:
                found.append(MessageEntity(MessageEntity.BOLD, offset, length))
            if span.url:
                found.append(MessageEntity(MessageEntity.TEXT_LINK, offset, length, url=span.url))
            offset += length
        offset += len("\n")
    return found


def keyboard(buttons: Buttons) -> InlineKeyboardMarkup | None:
    rows = [[InlineKeyboardButton(button.label, callback_data=button.action) for button in row] for row in buttons]
    return InlineKeyboardMarkup(rows) if rows else None


def _abridged(reply: Reply) -> Reply:
    """The verdict comes first, so the start is kept."""
    note = say("… The rest does not fit here. Send me the post in a private chat for the whole answer.")
    start = paginate(reply, _size, _LIMIT - utf16_units(f"\n\n{note}"))[0]
    return Reply.of(list(start.lines), [line(note)], buttons=reply.buttons)


def _size(span: Span) -> int:
    return max(utf16_units(span.text), _ENTITY_UNITS * (span.bold + bool(span.url)))


def _without_mentions(span: Span) -> Span:
    """Telegram finds @names in plain text by itself. An invisible joiner hides them."""
    return replace(span, text=_MENTION.sub("@\N{WORD JOINER}", span.text))
