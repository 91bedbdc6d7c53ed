"""A reply as Discord messages, in Discord's Markdown."""

import re
from urllib.parse import quote

import discord

from bot.core.language import say
from bot.core.layout import paginate, restyle, utf16_units
from bot.core.reply import Button, Buttons, Reply, Span

CONTENT_UNITS = 2000
LABEL_CHARS = 80
SHARE = "share:"
_VOTE = "helpful:"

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
    """Each fits without its links too."""
    return paginate(
        reply, lambda span: max(utf16_units(_markdown(each)) for each in (span, _unlinked(span))), CONTENT_UNITS
    )


def without_links(page: Reply) -> Reply:
    return restyle(page, _unlinked)


def content(page: Reply) -> str:
    return "\n".join("".join(map(_markdown, line)) for line in page.lines)


def view(buttons: Buttons) -> discord.ui.View:
    """A button carries all that its press needs, so it outlives the process."""
    shown = discord.ui.View(timeout=None)
    for number, row in enumerate(buttons):
        for button in row:
            shown.add_item(discord.ui.Button(label=button.label[:LABEL_CHARS], custom_id=button.action, row=number))
    # discord.py would keep a running view in memory for good, one for each reply.
    shown.stop()
    return shown


def with_share_button(buttons: Buttons) -> Buttons:
    """Only a verdict, known by its vote buttons, can be shared."""
    votes = [button.action for row in buttons for button in row if button.action.startswith(_VOTE)]
    if not votes:
        return buttons
    return (*buttons, (Button(say("📣 Share in this chat"), SHARE + votes[0].removeprefix(_VOTE)),))


def _unlinked(span: Span) -> Span:
    return Span(span.text, span.bold)


def _markdown(span: Span) -> str:
    text = _link(span) if span.url else _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", span.text)
    return f"**{text}**" if span.bold else text


def _link(span: Span) -> str:
    label = _LABEL_PAIRS.sub(r"\1 ", _LABEL_BREAKERS.sub("", span.text)).translate(_LABEL_LOOKALIKES)
    address = _ADDRESS_BREAKERS.sub(lambda found: quote(found[0]), span.url)
    return f"[{' '.join(label.split()) or 'link'}](<{address}>)"
