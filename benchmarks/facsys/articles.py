"""The articles that selection is measured on."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from benchmarks.corpora.public import json_lines
from inference.runtime import Runtime
from inference.summariser import Summariser
from retrieval.posts.cleaning import clean

SUMMARIES_AT_ONCE = 16


@dataclass(frozen=True)
class Story:
    headline: str
    body: str
    claim: str = ""  # As Snopes wrote it.
    marked: tuple[str, ...] = ()  # The sentences that people marked as its claims.

    @property
    def is_for_choosing(self) -> bool:
        """Half are, and the rest are reported on. Articles with one claim stay together."""
        return zlib.crc32((self.claim or self.headline).encode()) % 2 == 0


def snopes_stories(data: Path) -> list[Story]:
    rows = json_lines(data / "articles" / "snopes-articles.jsonl")
    return [Story(" ".join(clean(row["headline"]).split()), clean(row["body"]), row["claim"]) for row in rows]


def dnf_stories(data: Path) -> list[Story]:
    folder = data / "articles"
    bodies = {row["id"]: row["body"] for row in json_lines(folder / "dnf300-bodies.jsonl")}
    marked = {row["id"]: row["sentences"] for row in json.loads((folder / "dnf50-claim-sentences.json").read_bytes())}
    rows = [row for path in sorted(folder.glob("DNF300_*.json")) for row in json.loads(path.read_bytes())]
    return [
        Story(clean(row["headline"]), clean(bodies[row["id"]]), marked=tuple(marked.get(row["id"], ()))) for row in rows
    ]


def summaries_of(stories: list[Story], runtime: Runtime, cache: Path) -> dict[str, str]:
    """By body."""
    known: dict[str, str] = json.loads(cache.read_bytes()) if cache.exists() else {}
    if missing := sorted({story.body for story in stories} - known.keys(), key=len):
        summariser = Summariser(runtime)
        for start in tqdm(range(0, len(missing), SUMMARIES_AT_ONCE), "Summarising"):
            bodies = missing[start : start + SUMMARIES_AT_ONCE]
            known.update(zip(bodies, summariser.summarise(bodies), strict=True))
            cache.write_text(json.dumps(known), "utf-8")
    return known
