"""Divides a reply into messages that fit a platform's limits. No text is dropped."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.core import phrases
from bot.core.language import say
from bot.core.reply import Line, Reply, Span

# How much of a message a span fills, in the units of the platform's limit.
type SpanSize = Callable[[Span], int]


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def restyle(reply: Reply, change: Callable[[Span], Span]) -> Reply:
    return replace(reply, lines=tuple(tuple(change(span) for span in line) for line in reply.lines))


def paginate(reply: Reply, size: SpanSize, limit: int) -> list[Reply]:
    """At least one page, none blank, broken between lines where it can be. The last has the buttons."""
    pages: list[list[Line]] = [[]]
    used = 0
    for whole_line in restyle(reply, _encodable).lines:
        for line in _wrap(whole_line, size, limit):
            needed = sum(map(size, line))
            if used + needed > limit:
                pages.append([])
                used = 0
            if pages[-1] or not _is_blank(line):
                pages[-1].append(line)
                used += needed + len("\n")
    replies = [Reply(_without_blank_end(page)) for page in pages if page]
    if not replies:
        # Both platforms refuse an empty message.
        return [Reply.plain(say(phrases.FAILED))]
    return [*replies[:-1], replace(replies[-1], buttons=reply.buttons)]


def _encodable(span: Span) -> Span:
    """Feeds hold halves of surrogate pairs, which no encoding accepts."""
    return Span(span.text.encode(errors="replace").decode(), span.bold, span.url.encode(errors="replace").decode())


def _wrap(line: Line, size: SpanSize, limit: int) -> Iterator[Line]:
    spans: list[Span] = []
    used = 0
    for span in (piece for whole in line if whole.text for piece in _pieces(whole, size, limit)):
        if used + size(span) > limit:
            yield tuple(spans)
            spans, used = [], 0
        spans.append(span)
        used += size(span)
    yield tuple(spans)


def _pieces(span: Span, size: SpanSize, limit: int) -> Iterator[Span]:
    if size(span) <= limit:
        yield span
    elif span.url and size(replace(span, text=span.text[0])) > limit // 2:
        # Every piece would repeat the address, and it leaves them little room or none.
        yield from _pieces(replace(span, url=""), size, limit)
    else:
        middle = len(span.text) // 2
        cut = span.text.rfind(" ", middle // 2, middle) + 1 or middle
        yield from _pieces(replace(span, text=span.text[:cut]), size, limit)
        yield from _pieces(replace(span, text=span.text[cut:]), size, limit)


def _is_blank(line: Line) -> bool:
    return not any(span.text.strip() for span in line)


def _without_blank_end(lines: list[Line]) -> tuple[Line, ...]:
    while _is_blank(lines[-1]):
        lines.pop()
    return tuple(lines)
