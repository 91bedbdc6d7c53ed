"""A post's sentences, from the lines that were read in a screenshot of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inference.ocr import TextLine
from retrieval.posts.clutter import FOLDED_AWAY, is_byline, is_clutter, is_name, is_time_sent, without_time_sent

_ENDED = re.compile(r"[.!?。！？:：][\"'”’)]?$")
_STARTS_ANEW = re.compile(r"[•“]|\d{1,2}[.)] ")
_WATERMARK = re.compile(r"\S+\.[a-z]{2,}\S*")
_LOST_SPACE = re.compile(r"(?<=[a-z]{3})(?=\d)|(?<=\d)(?=[a-z]{4})|(?<=[a-z]{2})(?=[A-Z]{3})(?!RNA|DNA)")
_SPLIT_THOUSANDS = re.compile(r"(?<=\d,) (?=\d00\b)")
_UNSPACED = re.compile("[\u3000-\u9fff\uff00-\uffef]")


@dataclass(frozen=True)
class Screenshot:
    text: str  # A paragraph a line.
    has_gaps: bool  # A paragraph could not be read with certainty, or ends in "See more".


def read_screenshot(lines: Sequence[TextLine], *, is_cut: bool = False) -> Screenshot:
    """A doubtful line takes its whole paragraph with it, since it may be the one with the "not"."""
    rows = _without_names(_rows([line for line in lines if not _is_icon(line)]))
    paragraphs = [each for each in _paragraphs(rows) if not all(row.text and is_clutter(row.text) for row in each)]
    sure = [each for each in (paragraphs[:-1] if is_cut else paragraphs) if all(row.is_sure for row in each)]
    has_gaps = any(row.width > 5 * row.height for each in paragraphs if each not in sure for row in each)
    texts = [_text_of(each) for each in sure]
    is_folded = any(map(FOLDED_AWAY.search, texts))
    return Screenshot("\n".join(FOLDED_AWAY.sub("...", text) for text in texts), has_gaps or is_cut or is_folded)


def _is_icon(line: TextLine) -> bool:
    return line.width < 1.5 * line.height and not (line.is_sure and line.text.isalnum())


def _rows(lines: Sequence[TextLine]) -> list[TextLine]:
    """Pieces that stand side by side become one, top to bottom."""
    rows: list[TextLine] = []
    for line in sorted(lines, key=lambda line: line.left):
        at = next((at for at, row in enumerate(rows) if _goes_on_beside(row, line)), None)
        if at is None:
            rows.append(line)
        else:
            row = rows[at]
            is_sure = row.is_sure and line.is_sure
            rows[at] = replace(row, text=_joined(row.text, line.text), right=line.right, is_sure=is_sure)
    return sorted(rows, key=lambda row: row.top)


def _goes_on_beside(row: TextLine, line: TextLine) -> bool:
    is_level = abs(row.top + row.bottom - line.top - line.bottom) < min(row.height, line.height)
    return is_level and line.left - row.right < 1.5 * row.height and not is_time_sent(line.text)


def _without_names(rows: Sequence[TextLine]) -> list[TextLine]:
    """An author's name is known by the handle or the time under it."""
    bylines = [row for row in rows if is_byline(row.text)]
    return [
        row
        for row in rows
        if not (is_name(row.text) and any(_is_under(row, byline, 1.0) for byline in bylines))
        or any(_continues([above], row) for above in rows)
    ]


def _paragraphs(rows: Sequence[TextLine]) -> list[list[TextLine]]:
    paragraphs: list[list[TextLine]] = []
    for row in rows:
        if paragraph := next((each for each in reversed(paragraphs) if _continues(each, row)), None):
            paragraph.append(row)
        else:
            paragraphs.append([row])
    return paragraphs


def _is_under(above: TextLine, row: TextLine, most_heights: float) -> bool:
    height = min(above.height, row.height)
    overlaps = row.left < above.right and above.left < row.right
    return overlaps and row.top > above.top + height / 2 and row.top - above.bottom < most_heights * height


def _continues(paragraph: Sequence[TextLine], row: TextLine) -> bool:
    last = paragraph[-1]
    if not _is_under(last, row, 1.2) or is_byline(last.text) or (is_byline(row.text) and is_name(last.text)):
        return False
    if 2 * row.height < last.height and _WATERMARK.fullmatch(row.text):
        return False
    if len(paragraph) == 1 and is_clutter(last.text) and not row.text[:1].islower():
        return False
    if _ENDED.search(last.text):
        return _is_under(last, row, 0.5) and not is_clutter(row.text) and not _STARTS_ANEW.match(row.text)
    if is_clutter(row.text):
        # "in" / "2024" is one sentence, while a row of buttons or counts is not its end.
        return _is_under(last, row, 0.6) and abs(row.left - last.left) < row.height and len(row.text.split()) <= 2
    if row.text[:1].islower() or (last.text.isupper() and row.text.isupper()):
        return True
    # A line that stops well short of the next one's end was ended by its writer.
    is_short = last.width < 0.6 * row.width and abs(row.left - last.left) < row.height
    return not (is_short and is_name(last.text)) and not _STARTS_ANEW.match(row.text)


def _text_of(paragraph: Sequence[TextLine]) -> str:
    text = ""
    for row in paragraph:
        text = _joined(text, row.text)
    return _SPLIT_THOUSANDS.sub("", " ".join(map(_respaced, without_time_sent(text).split())))


def _respaced(word: str) -> str:
    return word if re.search(r"[/@#]|\.[a-z]", word) else _LOST_SPACE.sub(" ", word)


def _joined(text: str, more: str) -> str:
    is_tight = re.search(r"\w-$", text) or (_UNSPACED.match(text[-1:]) and _UNSPACED.match(more))
    return f"{text}{more}" if is_tight else f"{text} {more}".strip()
