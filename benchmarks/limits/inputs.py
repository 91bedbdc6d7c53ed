"""Input that is made to be costly."""

import gzip
import json
from itertools import count, islice, product
from string import ascii_lowercase

from PIL import Image

from tests.fakes.pictures import drawn, saved

RUMOUR = "We only use ten percent of our brains"  # In the starter library, so that matching runs to its end.

# One for each kind of pattern that backtracks, or of text that grows when it is folded.
AWKWARD = (
    "a",
    "1",
    "!?.",
    "1,",
    "a.",
    "A ",
    "[a](",
    "*_~",
    "a@",
    "hi ",
    "not ",
    "one ",
    "\u0301",
    "好。",
    "\ufdfa",
    "\n",
)


def filled(unit: str, size: int) -> str:
    return unit * (size // len(unit))


def numbered(template: str, size: int) -> str:
    """The template over and over, with a new number for each {}, so that nothing is dropped as a repeat."""
    return "".join(
        template.replace("{}", f"{n:07}") for n in islice(count(), size // len(template.replace("{}", "0" * 7)))
    )


def names(size: int) -> str:
    return " ".join(islice(("".join(word).title() for word in product(ascii_lowercase, repeat=4)), size // 5))


def batch(*texts: str, **fields: object) -> str:
    return "".join(json.dumps({"text": text, **fields}, ensure_ascii=False) + "\n" for text in texts)


def bomb(megabytes: int) -> bytes:
    """A gzip stream that is a thousand times as large when unpacked."""
    return gzip.compress(b" " * megabytes * 10**6)


def blank_picture(width: int, height: int, mode: str = "1") -> bytes:
    return saved(Image.new(mode, (width, height)))  # type: ignore[no-any-return]


def picture_of_lines(lines: int) -> bytes:
    rows = [(10, 30 * n, f"Bus route {n} is cancelled", 20) for n in range(lines)]
    return saved(drawn(*rows, size=(300, 30 * lines)))  # type: ignore[no-any-return]


def jpeg_of_scans(more: int) -> bytes:
    jpeg: bytes = saved(Image.new("L", (5470, 5470)), "JPEG", progressive=True)
    return jpeg[:-2] + jpeg[jpeg.rindex(b"\xff\xda") : -2] * more + jpeg[-2:]
