"""The one reply model. Adapters render it; nothing in it is markup."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    url: str = ""  # Always http or https.


@dataclass(frozen=True)
class Button:
    label: str
    action: str  # "verb:argument", at most 64 bytes. It holds all that a press needs, so it outlives the process.


type Line = tuple[Span, ...]
type Buttons = tuple[tuple[Button, ...], ...]  # At most five rows of five.


@dataclass(frozen=True)
class Reply:
    lines: tuple[Line, ...]
    buttons: Buttons = ()

    @classmethod
    def plain(cls, text: str, buttons: Buttons = ()) -> Reply:
        return cls(tuple((Span(line),) if line else () for line in text.split("\n")), buttons)

    @classmethod
    def of(cls, *paragraphs: list[Line], buttons: Buttons = ()) -> Reply:
        """A blank line between paragraphs. Empty ones are left out."""
        return cls(tuple(line for paragraph in paragraphs if paragraph for line in [(), *paragraph])[1:], buttons)

    def as_text(self) -> str:
        return "\n".join("".join(span.text for span in line) for line in self.lines)


def line(text: str, *, bold: bool = False) -> Line:
    return (Span(text, bold),)
