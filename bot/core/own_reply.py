"""The bot's own reply, forwarded back or in a screenshot. Its heading and the claim it quotes are no rumour."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from babel.messages.pofile import read_po

from bot.core.citing import FOOTER, HEADINGS
from bot.core.language import CATALOGUES, LANGUAGES, catalogue
from retrieval.posts.cues import folded

MAX_LINES = 80
MAX_LINE_CHARS = 800
MIN_TELLING_LETTERS = 25  # Nobody else writes a line that has this much of the bot's wording.

_MARKS = tuple(heading[0] for heading in HEADINGS.values())
_QUOTE_OR_ITEM = re.compile(r"[“\"]|\d\. .* · ")


@dataclass(frozen=True)
class _Wording:
    heading: re.Pattern[str]
    footer: re.Pattern[str]
    fixed: re.Pattern[str]  # Whole lines with nothing filled in.
    any_line: re.Pattern[str]


def without_own_reply(text: str) -> tuple[str, bool]:
    """The rest of a cleaned text, and whether it held a reply. A footer or a heading pasted on a rumour is none."""
    lines = text.split("\n")
    if len(lines) > MAX_LINES:
        return text, False
    wording = _wording()
    keys = [_key(line[:MAX_LINE_CHARS]) for line in lines]
    is_fixed = [bool(wording.fixed.fullmatch(key)) for key in keys]

    def is_ours(at: int) -> bool:
        return bool(_QUOTE_OR_ITEM.match(lines[at]) or wording.any_line.fullmatch(keys[at]))

    start = next((at for at, key in enumerate(keys[:-1]) if wording.heading.fullmatch(key) and is_ours(at + 1)), None)
    if start is not None:
        end = max((at for at, key in enumerate(keys) if at > start + 1 and wording.footer.search(key)), default=None)
        # A screenshot may be cut above the footer.
        if end is not None or any(wording.any_line.fullmatch(key) for key in keys[start + 2 :]):
            outside = [*range(start), *range((end or len(lines)) + 1, len(lines))]
            return "\n".join(lines[at] for at in outside if not wording.any_line.fullmatch(keys[at])), True
    rest = [line for line, fixed in zip(lines, is_fixed, strict=True) if not fixed]
    return "\n".join(rest), not rest


def _key(text: str) -> str:
    """Letters alone, since apps and OCR change spaces, marks and emoji."""
    return "".join(filter(str.isalpha, folded(text)))


@cache
def _wording() -> _Wording:
    # Any catalogue lists all that the bot says. Only the help has several lines, and its example is to be checked.
    with (CATALOGUES / "es.po").open("rb") as source:
        messages = [message.id for message in read_po(source) if message.id and "\n" not in message.id]
    headings = [message for message in messages if isinstance(message, str) and message.startswith(_MARKS)]
    fixed = [each for each in messages if "{" not in str(each) and len(_key(str(each))) >= MIN_TELLING_LETTERS]
    return _Wording(
        heading=_pattern(headings, field="", before=".?"),  # Its emoji may be read as a letter.
        footer=_pattern([FOOTER]),
        fixed=_pattern(fixed),
        any_line=_pattern(messages),
    )


def _pattern(messages: Iterable[str | Sequence[str]], field: str = ".*", before: str = "") -> re.Pattern[str]:
    texts = set()
    for message in messages:
        for translations in map(catalogue, LANGUAGES):
            if isinstance(message, str):
                texts.add(translations.gettext(message))
            else:
                texts.update(translations.ngettext(message[0], message[1], count) for count in (1, 2))
    pieces = ([_key(piece) for piece in re.split(r"\{\w+\}", text)] for text in sorted(texts))
    return re.compile(f"{before}(?:{'|'.join(field.join(each) for each in pieces if any(each))})")
