"""A Markdown document as plain paragraphs under their headings."""

import re
from collections.abc import Iterator
from typing import Any, override

from markdown_it import MarkdownIt
from markdown_it.token import Token

from retrieval.library.cleaning import MAX_LABEL_CHARACTERS
from retrieval.library.report import LibraryError

MAX_PARAGRAPHS = 100_000
TOKENS_A_PARAGRAPH = 3

_RUN = ".{1,5000}"
_PIECE = re.compile(rf"{_RUN}\Z|{_RUN}(?:[.!?]\s|。)|{_RUN}\s|{_RUN}", re.DOTALL)


class TooManyParagraphsError(LibraryError):
    def __init__(self) -> None:
        super().__init__(f"it has more than {MAX_PARAGRAPHS:,} paragraphs, list items or table cells. Split it.")


class _CappedTokens(list[Token]):
    """A token takes hundreds of bytes, and one character can make two."""

    @override
    def append(self, token: Token) -> None:
        if len(self) == TOKENS_A_PARAGRAPH * MAX_PARAGRAPHS:
            raise TooManyParagraphsError
        super().append(token)


def in_pieces(paragraph: str) -> list[str]:
    """Cut after sentences if possible. The inline parser and the sentence splitter both take quadratic time."""
    return _PIECE.findall(paragraph)


def markdown_paragraphs(text: str) -> Iterator[tuple[str, str]]:
    """(headings, paragraph). Lines must end in a bare line feed."""
    markdown, tokens = MarkdownIt().enable("table"), _CappedTokens()
    references: dict[str, Any] = {}
    markdown.block.parse(text, markdown, references, tokens)

    def plain(inline: Token) -> str:
        return "".join(
            " " if child.type.endswith("break") else child.content
            for piece in in_pieces(inline.content)
            for child in markdown.parseInline(piece, references)[0].children or ()
            if child.type not in ("html_inline", "image")
        )

    headings: dict[str, str] = {}
    column_names: list[str] = []
    cells: list[str] = []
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
        # Headings and columns' names are cut, as each is repeated for all that stands under it.
        elif opener.type == "heading_open":
            headings = {tag: heading for tag, heading in headings.items() if tag < opener.tag}
            headings[opener.tag] = plain(token)[:MAX_LABEL_CHARACTERS]
        elif opener.type == "th_open":
            column_names.append(plain(token)[:MAX_LABEL_CHARACTERS])
        elif opener.type == "td_open":
            cells.append(plain(token))
        else:
            yield ": ".join(headings.values()), plain(token)
