"""The one reply model. Adapters render it; nothing in it is markup."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    url: str = ""  # Always http or https.


Line = tuple[Span, ...]


@dataclass(frozen=True)
class Reply:
    lines: tuple[Line, ...]
    check_id: str = ""  # When set, the reply carries the two vote buttons.

    @classmethod
    def plain(cls, text: str) -> "Reply":
        return cls(tuple((Span(line),) if line else () for line in text.split("\n")))

    def as_text(self) -> str:
        return "\n".join("".join(span.text for span in line) for line in self.lines)
