"""Measures matching on CheckThat! and on ordinary chat.

python -m benchmarks.matching.measure DATA_FOLDER CACHE_FOLDER [--split Dev] [--no-bylines]
"""

import asyncio
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from statistics import fmean

import click

from benchmarks.matching.cache import CachedBackbone, CachedReranker
from benchmarks.matching.corpus import LibraryWithout, Tweet, open_library, read_chat, read_tweets
from bot.core.checker import CheckRequest
from bot.core.pipeline import Pipeline
from bot.model_wiring import ModelParts
from bot.settings import load_settings
from inference.labels import Verdict
from retrieval.matching.matcher import Matcher
from retrieval.matching.post import read_post
from retrieval.posts.cleaning import clean

TODAY = date(2027, 1, 2)
CHAT_MESSAGES = 300


def average_precision(urls: Sequence[str], answers: frozenset[str]) -> float:
    ranks = [rank for rank, url in enumerate(urls, 1) if url in answers]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(answers)


async def measure_tweets(tweets: Sequence[Tweet], pipeline: Pipeline, library: LibraryWithout) -> dict[str, float]:
    rows = []
    for tweet in tweets:
        library.urls = frozenset()
        ranked = [item.url for item, _ in pipeline.recaller.matcher.rank(tweet.text, 5)]
        request = CheckRequest(text=tweet.text)
        shown = await pipeline.check(request)
        library.urls = tweet.answers
        blind = await pipeline.check(request)
        matches = [cited.url for cited in shown.fact_checks]
        matched = not tweet.answers.isdisjoint(matches[:1])
        rows.append(
            {
                "MAP@5": average_precision(ranked, tweet.answers),
                "Shown their fact-check": not tweet.answers.isdisjoint(matches + [link.url for link in shown.related]),
                "As the match": matched,
                "As the match, with a verdict": matched and shown.verdict != Verdict.UNVERIFIED,
                "Matched to another": bool(matches) and not matched,
                "Matched to another, right ones removed": bool(blind.fact_checks),
            }
        )
    return {name: fmean(row[name] for row in rows) for name in rows[0]}


async def measure_chat(data: Path, pipeline: Pipeline) -> dict[str, float]:
    results = [await pipeline.check(CheckRequest(text=text)) for text in read_chat(data)[:CHAT_MESSAGES]]
    return {
        "Chat with a match": fmean(bool(result.fact_checks) for result in results),
        "Chat with related reading": fmean(bool(result.related) for result in results),
    }


async def measure(data: Path, cache: Path, tweets: Sequence[Tweet], parts: ModelParts) -> dict[str, float]:
    library = LibraryWithout(open_library(data, cache, parts.runtime), frozenset())
    parts.matcher = Matcher(library, CachedBackbone(cache, parts.runtime), CachedReranker(cache, parts.runtime))
    async with parts.pipeline() as pipeline:
        pipeline.today = lambda: TODAY
        return await measure_chat(data, pipeline) | await measure_tweets(tweets, pipeline, library)


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("cache", type=click.Path(path_type=Path))
@click.option("--split", default="Dev-Test", type=click.Choice(["Dev", "Dev-Test"]))
@click.option("--no-bylines", is_flag=True, help="Take the author and date off each tweet.")
def main(data: Path, cache: Path, split: str, no_bylines: bool) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    tweets = read_tweets(data, split)
    if no_bylines:
        tweets = [replace(tweet, text=read_post(clean(tweet.text)).text) for tweet in tweets]
    with tempfile.TemporaryDirectory() as home:
        parts = ModelParts(load_settings().apart_in(Path(home)))
        for name, value in asyncio.run(measure(data, cache, tweets, parts)).items():
            print(f"{name:40} {value:.3f}")


if __name__ == "__main__":
    main()
