"""The posts that are timed through each interface, at their usual size and at ten times that."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.autocheck.__main__ import REWORDINGS
from benchmarks.corpora import public
from benchmarks.speed.with_site import HOST
from inference.training.examples import Example
from tests.fakes.pictures import screenshot

SHORT_POSTS = 15
LONG_POSTS = 3
ARTICLE_CHARS = 1900  # What fits a Discord message.
SCREENSHOT_LINES = 4

Post = str | bytes  # A text, or a picture.


@dataclass(frozen=True)
class Kind:
    name: str
    posts: Sequence[Post]


def kinds(data: Path, claims: Sequence[Example], site: Any) -> list[Kind]:
    lines = [line for line in REWORDINGS.read_text("utf-8").splitlines() if not line.startswith("#")]
    rumours = [line.partition(" ")[2] for line in lines[1::2][:SHORT_POSTS]]
    bodies = [row["body"] for row in public.json_lines(data / "articles" / "dnf300-bodies.jsonl")]
    bodies = [body for body in bodies if len(body) > ARTICLE_CHARS]

    def articles(start: int, times: int) -> list[str]:
        return ["\n".join(bodies[n : n + 10])[: times * ARTICLE_CHARS] for n in range(start, start + LONG_POSTS)]

    def linked(start: int, times: int) -> list[str]:
        return [
            site.article(f"http://{HOST}/{start}/{n}", textwrap.shorten(text, 90), *textwrap.wrap(text, 600))
            for n, text in enumerate(articles(start, times))
        ]

    def pictured(start: int, times: int) -> list[bytes]:
        return [screenshot(*textwrap.wrap(text, 50)[: times * SCREENSHOT_LINES]) for text in articles(start, 2)]

    return [
        Kind("A known rumour, reworded", rumours),
        Kind("The same post again", rumours),
        Kind("A new claim, ten search results", [claim.text for claim in claims]),
        Kind("An article of 1,900 characters", articles(0, 1)),
        Kind("Ten times that", articles(20, 10)),
        Kind("A link to such an article", linked(40, 1)),
        Kind("A link to ten times that", linked(60, 10)),
        Kind("A screenshot of four lines", pictured(80, 1)),
        Kind("A screenshot of forty", pictured(100, 10)),
    ]
