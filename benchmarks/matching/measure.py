"""Measures matching on CheckThat! and on ordinary chat.

python -m benchmarks.matching.measure DATA_FOLDER CACHE_FOLDER [--split Dev] [--no-bylines]
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from statistics import fmean

from benchmarks.matching.cache import CachedBackbone, CachedReranker
from benchmarks.matching.corpus import LibraryWithout, Tweet, open_library, read_chat, read_tweets
from inference.labels import Verdict
from inference.runtime import choose_runtime
from retrieval.matching.matcher import Matcher
from retrieval.matching.post import read_post
from retrieval.matching.words import sentences
from retrieval.posts.cleaning import clean

TODAY = date(2027, 1, 2)
SENTENCES_CHECKED = 3
CHAT_MESSAGES = 300

MatcherWithout = Callable[[frozenset[str]], Matcher]


@dataclass(frozen=True, slots=True)
class Shown:
    matches: list[str]  # URLs, best first.
    related: list[str]
    verdict: Verdict


def check_tweet(text: str, matcher: Matcher) -> Shown:
    """As a check does it: the whole post, then its longest sentences until one matches."""
    post = clean(text)
    recall = whole = matcher.recall(post, TODAY)
    parts = sentences(post)
    for sentence in sorted(parts, key=len, reverse=True)[: SENTENCES_CHECKED if len(parts) > 1 else 0]:
        if not recall.matches:
            recall = matcher.recall(sentence, TODAY, within=post)
    related = (recall if recall.matches else whole).related
    return Shown([item.url for item in recall.matches], [item.url for item in related], recall.verdict)


def average_precision(urls: Sequence[str], answers: frozenset[str]) -> float:
    ranks = [rank for rank, url in enumerate(urls, 1) if url in answers]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(answers)


def measure_tweets(tweets: Sequence[Tweet], matcher_without: MatcherWithout) -> dict[str, float]:
    matcher = matcher_without(frozenset())
    rows = []
    for tweet in tweets:
        ranked = [item.url for item, _ in matcher.rank(clean(tweet.text), 5)]
        shown, blind = check_tweet(tweet.text, matcher), check_tweet(tweet.text, matcher_without(tweet.answers))
        matched = not tweet.answers.isdisjoint(shown.matches[:1])
        rows.append(
            {
                "MAP@5": average_precision(ranked, tweet.answers),
                "Shown their fact-check": not tweet.answers.isdisjoint(shown.matches + shown.related),
                "As the match": matched,
                "As the match, with a verdict": matched and shown.verdict != Verdict.UNVERIFIED,
                "Matched to another": bool(shown.matches) and not matched,
                "Matched to another, right ones removed": bool(blind.matches),
            }
        )
    return {name: fmean(row[name] for row in rows) for name in rows[0]}


def measure_chat(data: Path, matcher: Matcher) -> dict[str, float]:
    recalls = [matcher.recall(clean(text), TODAY) for text in read_chat(data)[:CHAT_MESSAGES]]
    return {
        "Chat with a match": fmean(bool(recall.matches) for recall in recalls),
        "Chat with related reading": fmean(bool(recall.related) for recall in recalls),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--split", default="Dev-Test", choices=["Dev", "Dev-Test"])
    parser.add_argument("--no-bylines", action="store_true", help="take the author and date off each tweet")
    arguments = parser.parse_args()
    data, cache, runtime = arguments.data, arguments.cache, choose_runtime()
    cache.mkdir(parents=True, exist_ok=True)
    library = open_library(data, cache, runtime)
    backbone, reranker = CachedBackbone(cache, runtime), CachedReranker(cache, runtime)

    def matcher_without(urls: frozenset[str]) -> Matcher:
        return Matcher(LibraryWithout(library, urls), backbone, reranker)

    tweets = read_tweets(data, arguments.split)
    if arguments.no_bylines:
        tweets = [replace(tweet, text=read_post(clean(tweet.text)).text) for tweet in tweets]
    figures = measure_tweets(tweets, matcher_without) | measure_chat(data, matcher_without(frozenset()))
    for name, value in figures.items():
        print(f"{name:40} {value:.3f}")


if __name__ == "__main__":
    main()
