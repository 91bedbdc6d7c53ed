"""A reply as Telegram messages. Styles travel as entities beside the text, so no text is ever parsed as markup."""

import math
import re
from dataclasses import dataclass, replace

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity
from telegram.constants import MessageLimit

from bot.core import phrases
from bot.core.layout import paginate, restyle, utf16_units
from bot.core.reply import Reply, Span

VOTE = re.compile(r"(?P<choice>helpful|wrong):(?P<check_id>\w+)")

# Charging each entity this much of the text limit keeps a message within the entity limit too.
_ENTITY_UNITS = math.ceil(MessageLimit.MAX_TEXT_LENGTH / MessageLimit.MESSAGE_ENTITIES)
_MENTION = re.compile(r"(?<!\w)@(?=\w)", re.ASCII)


@dataclass(frozen=True)
class Rendered:
    text: str
    entities: list[MessageEntity]
    buttons: InlineKeyboardMarkup | None


def pages(reply: Reply) -> list[Reply]:
    return paginate(restyle(reply, _without_mentions), _size, MessageLimit.MAX_TEXT_LENGTH)


def pages_with_addresses_spelled_out(page: Reply) -> list[Reply]:
    """Telegram does not say which link it refused. As text, the good ones can still be opened."""
    spelled = restyle(page, lambda span: Span(f"{span.text} ({span.url})", span.bold) if span.url else span)
    return paginate(spelled, _size, MessageLimit.MAX_TEXT_LENGTH)


def render(page: Reply) -> Rendered:
    entities = []
    offset = 0
    for line in page.lines:
        for span in line:
            length = utf16_units(span.text)
            if span.bold:
                entities.append(MessageEntity(MessageEntity.BOLD, offset, length))
            if span.url:
                entities.append(MessageEntity(MessageEntity.TEXT_LINK, offset, length, url=span.url))
            offset += length
        offset += len("\n")
    return Rendered(page.as_text(), entities, _buttons(page.check_id) if page.check_id else None)


def _size(span: Span) -> int:
    return max(utf16_units(span.text), _ENTITY_UNITS * (span.bold + bool(span.url)))


def _without_mentions(span: Span) -> Span:
    """Telegram finds @names in plain text by itself. An invisible joiner hides them."""
    return replace(span, text=_MENTION.sub("@\N{WORD JOINER}", span.text))


def _buttons(check_id: str) -> InlineKeyboardMarkup:
    """A button carries all that its vote needs, so it outlives the process."""
    return InlineKeyboardMarkup.from_row(
        [
            InlineKeyboardButton(phrases.HELPFUL_BUTTON, callback_data=f"helpful:{check_id}"),
            InlineKeyboardButton(phrases.WRONG_BUTTON, callback_data=f"wrong:{check_id}"),
        ]
    )
