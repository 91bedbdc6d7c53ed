"""A reply as Discord messages, in Discord's Markdown."""

import re
from urllib.parse import quote

import discord

from bot.core import phrases
from bot.core.layout import paginate, restyle, utf16_units
from bot.core.reply import Reply, Span

CONTENT_UNITS = 2000
VOTE = re.compile(r"(?P<choice>helpful|wrong):(?P<check_id>\w+)")

# discord.utils.escape_markdown lets <@mentions> through. The colon stops :emoji: and a post's own addresses.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>]|:(?! )|^[^\S\n]*[#-]", re.MULTILINE)
# Inside a link's label Discord shows backslashes, so markup is swapped for characters that look like it.
_LABEL_LOOKALIKES = str.maketrans("\\*_`[]<>@", "⧵∗ˍʼ()‹›＠")
_LABEL_PAIRS = re.compile(r"([~|])(?=\1)")
# A label with an emoji or an address in it is not shown as a link.
_LABEL_BREAKERS = re.compile(
    r"https?://|[©®‼⁉™\u200d\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]"
)
_ADDRESS_BREAKERS = re.compile(r"[\s\x00-\x1f<>()\\\"`*|]")


def pages(reply: Reply) -> list[Reply]:
    return paginate(reply, lambda span: utf16_units(_markdown(span)), CONTENT_UNITS)


def pages_without_links(page: Reply) -> list[Reply]:
    """Discord blocks a message for one harmful address, linked or not, and does not say which."""
    return pages(restyle(page, lambda span: Span(span.text, span.bold)))


def content(page: Reply) -> str:
    return "\n".join("".join(map(_markdown, line)) for line in page.lines)


def buttons(page: Reply) -> discord.ui.View:
    """A button carries all that its vote needs, so it outlives the process."""
    view = discord.ui.View(timeout=None)
    if page.check_id:
        view.add_item(discord.ui.Button(label=phrases.HELPFUL_BUTTON, custom_id=f"helpful:{page.check_id}"))
        view.add_item(discord.ui.Button(label=phrases.WRONG_BUTTON, custom_id=f"wrong:{page.check_id}"))
    # discord.py would keep a running view in memory for good, one for each reply.
    view.stop()
    return view


def _markdown(span: Span) -> str:
    text = _link(span) if span.url else _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", span.text)
    return f"**{text}**" if span.bold else text


def _link(span: Span) -> str:
    label = _LABEL_PAIRS.sub(r"\1 ", _LABEL_BREAKERS.sub("", span.text)).translate(_LABEL_LOOKALIKES)
    address = _ADDRESS_BREAKERS.sub(lambda found: quote(found[0]), span.url)
    return f"[{' '.join(label.split()) or 'link'}](<{address}>)"
