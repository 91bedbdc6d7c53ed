"""Splitting a trusted document into passages."""

import textwrap
from collections.abc import Iterator
from itertools import islice

from sentencex import segment

from retrieval.library.cleaning import clean_text
from retrieval.library.importing.markdown import MAX_PARAGRAPHS, TooManyParagraphsError, in_pieces, markdown_paragraphs
from retrieval.library.passages import Passage

MAX_PASSAGE_CHARACTERS = 500  # With its title, about what the embedder reads.


def split_document(text: str, title: str, is_markdown: bool) -> list[Passage]:
    """A passage never spans paragraphs. It is titled by the headings above it, or else by `title`."""
    paragraphs = markdown_paragraphs(text) if is_markdown else _plain_paragraphs(text)
    found = (Passage(heading or title, part) for heading, paragraph in paragraphs for part in _parts(paragraph))
    if len(passages := list(islice(found, MAX_PARAGRAPHS + 1))) > MAX_PARAGRAPHS:
        raise TooManyParagraphsError
    return passages


def _plain_paragraphs(text: str) -> Iterator[tuple[str, str]]:
    for paragraph in "\n".join(line.strip() for line in text.splitlines()).split("\n\n"):
        yield "", paragraph


def _parts(paragraph: str) -> Iterator[str]:
    """Whole sentences, as many as fit."""
    part = ""
    for sentence in (sentence for run in in_pieces(clean_text(paragraph)) for sentence in segment("en", run)):
        for piece in textwrap.wrap(sentence, MAX_PASSAGE_CHARACTERS, break_on_hyphens=False):
            if part and len(part) + 1 + len(piece) > MAX_PASSAGE_CHARACTERS:
                yield part
                part = ""
            part = f"{part} {piece}".strip()
    if part:
        yield part
