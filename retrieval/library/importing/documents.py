"""Splitting a trusted document into passages."""

import textwrap
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from sentencex import segment

from retrieval.library.cleaning import clean_text
from retrieval.library.passages import Passage

MAX_PASSAGE_CHARACTERS = 500  # With its title, about what the embedder reads.


def split_document(text: str, title: str, is_markdown: bool) -> list[Passage]:
    """A passage never spans paragraphs. It is titled by the headings above it, or else by `title`."""
    paragraphs = _markdown_paragraphs(text) if is_markdown else _plain_paragraphs(text)
    return [Passage(heading or title, part) for heading, paragraph in paragraphs for part in _parts(paragraph)]


def _plain_paragraphs(text: str) -> Iterator[tuple[str, str]]:
    for paragraph in "\n".join(line.strip() for line in text.splitlines()).split("\n\n"):
        yield "", paragraph


def _markdown_paragraphs(text: str) -> Iterator[tuple[str, str]]:
    headings: dict[str, str] = {}
    column_names: list[str] = []
    cells: list[str] = []
    tokens = MarkdownIt().enable("table").parse(text)
    for index, token in enumerate(tokens):
        opener = tokens[index - 1]
        if token.type == "table_open":
            column_names = []
        elif token.type == "tr_close" and cells:
            # A cell means little without its row and its column's name.
            row = "; ".join(f"{name}: {cell}" for name, cell in zip(column_names, cells, strict=False) if cell)
            yield ": ".join(headings.values()), row
            cells = []
        elif token.type in ("fence", "code_block"):
            yield ": ".join(headings.values()), token.content
        elif token.type != "inline":
            continue
        elif opener.type == "heading_open":
            headings = {tag: heading for tag, heading in headings.items() if tag < opener.tag}
            headings[opener.tag] = _plain(token)
        elif opener.type in ("th_open", "td_open"):
            (column_names if opener.type == "th_open" else cells).append(_plain(token))
        else:
            yield ": ".join(headings.values()), _plain(token)


def _plain(inline: Token) -> str:
    return "".join(
        " " if child.type.endswith("break") else child.content
        for child in inline.children or ()
        if child.type not in ("html_inline", "image")
    )


def _parts(paragraph: str) -> Iterator[str]:
    """Whole sentences, as many as fit."""
    part = ""
    for sentence in segment("en", clean_text(paragraph)):
        for piece in textwrap.wrap(sentence, MAX_PASSAGE_CHARACTERS, break_on_hyphens=False):
            if part and len(part) + 1 + len(piece) > MAX_PASSAGE_CHARACTERS:
                yield part
                part = ""
            part = f"{part} {piece}".strip()
    if part:
        yield part
