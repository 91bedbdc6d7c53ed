"""CLEF CheckThat! 2022 task 2A: tweets, and the Snopes fact-checks that answer them."""

import csv
import json
import random
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import create_engine
from sqlmodel import SQLModel

from inference.embedding import Embedder
from inference.runtime import Runtime
from retrieval.library.library import Candidate, Library
from retrieval.records import FactCheck

SNOPES = "https://www.snopes.com/fact-check/"
ID_PREFIX = "vclaim-sno-"
PREFIX = "CT2022-Task2A-EN-"


@dataclass(frozen=True, slots=True)
class Tweet:
    number: int
    text: str
    answers: frozenset[str]  # URLs.


class LibraryWithout:
    """The library as if some fact-checks had never been published."""

    def __init__(self, library: Library, urls: frozenset[str]) -> None:
        self._library, self.urls = library, urls

    def search(self, text: str, limit: int) -> list[Candidate]:
        found = self._library.search(text, 3 * limit)
        return [candidate for candidate in found if candidate.fact_check.url not in self.urls][:limit]


def read_tweets(data: Path, split: str) -> list[Tweet]:
    """`split` is Train, Dev or Dev-Test."""
    queries = "Dev-Test" if split == "Dev-Test" else "Train-Dev"
    texts = {row[0]: row[1] for row in _rows(data, f"{queries}_Queries.tsv")}
    answers = defaultdict(set)
    for tweet, _, claim, _ in _rows(data, f"{split}_QRELs.tsv"):
        answers[tweet].add(_url(claim))
    return [Tweet(int(tweet.rpartition("-")[2]), texts[tweet], frozenset(urls)) for tweet, urls in answers.items()]


def read_chat(data: Path) -> list[str]:
    """Shuffled. Measure on the first messages, and train on the last."""
    lines = (data / "chat" / "sms.jsonl").read_text(encoding="utf-8").strip().split("\n")
    return [json.loads(line)["text"] for line in random.Random(0).sample(lines, len(lines))]


def read_feed(data: Path) -> list[FactCheck]:
    feed = json.loads((data / "fact-checks" / "claimreview-feed.json").read_text(encoding="utf-8"))
    return [_from_feed(record) for element in feed["dataFeedElement"] for record in element["item"]]


def read_snopes(data: Path) -> list[FactCheck]:
    """The task's fact-checks, with the feed's ratings: a true rating makes matching stricter."""
    ratings = {fact_check.url: fact_check.rating for fact_check in read_feed(data)}
    lines = (data / "checkthat-matching" / "vclaims.jsonl").read_text(encoding="utf-8").split("\n")
    return [
        FactCheck(
            url := _url(record["vclaim_id"]),
            record["vclaim"],
            "Snopes",
            ratings.get(url, ""),
            record["title"],
            record["subtitle"],
            _date(record["date"]),
        )
        for record in map(json.loads, filter(None, lines))
    ]


def open_library(data: Path, cache: Path, runtime: Runtime) -> Library:
    engine = create_engine(f"sqlite:///{cache / 'snopes.db'}")
    SQLModel.metadata.create_all(engine)
    library = Library(engine, Embedder(runtime))
    if not (finished := cache / "snopes.imported").exists():
        library.add(read_snopes(data))
        finished.touch()
    return library


def _date(text: str) -> date | None:
    try:
        return datetime.strptime(text.strip(), "%d %B %Y").replace(tzinfo=UTC).date()
    except ValueError:
        return None


def _url(claim_id: str) -> str:
    return f"{SNOPES}{claim_id.removeprefix(ID_PREFIX)}/"


def _rows(data: Path, name: str) -> list[list[str]]:
    with (data / "checkthat-matching" / f"{PREFIX}{name}").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def _from_feed(record: dict[str, Any]) -> FactCheck:
    rating = record.get("reviewRating", {}).get("alternateName", "")
    return FactCheck(record["url"], record["claimReviewed"], record["author"]["name"], rating, record.get("name", ""))
