"""The model-made posts of posts.txt, each with the fact-check that it was written from."""

from dataclasses import dataclass
from pathlib import Path

SAME = "="
TUNING_CLAIMS = 48


@dataclass(frozen=True)
class Case:
    key: str  # The start of the fact-check's.
    kind: str
    language: str
    text: str
    is_reported: bool


def read_cases() -> list[Case]:
    lines = Path(__file__).with_name("posts.txt").read_text("utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [
        Case(key, kind, language, text, is_reported=number > TUNING_CLAIMS)
        for number, (key, *posts) in enumerate(rows, 1)
        for kind, language, text in (post.split(" ", 2) for post in posts)
    ]
