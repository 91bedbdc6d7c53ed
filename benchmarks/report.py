"""Writes measured figures into the docs, so that none is copied by hand."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def write_section(page: str, name: str, body: str) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`."""
    path = DOCS / page
    section = re.compile(f"(<!-- {name} -->).*?(<!-- /{name} -->)", re.DOTALL)
    text, found = section.subn(lambda match: f"{match[1]}\n{body}\n{match[2]}", path.read_text("utf-8"))
    if not found:
        raise ValueError(f"{page} has no section named {name}")
    path.write_text(text, "utf-8")
    print(body, end="\n\n")
