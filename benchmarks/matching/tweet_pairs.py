"""Real posts for the relation head. CheckThat! says which fact-check answers a tweet, not whether the tweet agrees."""

import tomllib
from collections.abc import Collection, Sequence
from pathlib import Path

from benchmarks.matching.corpus import Tweet
from benchmarks.matching.pairs import DENIED, EXTENDED, OTHER, SAME, Pair
from retrieval.matching.checked_claim import read_claim
from retrieval.matching.post import read_post
from retrieval.matching.ranking import Searchable
from retrieval.posts.cleaning import clean
from retrieval.records import FactCheck

LABELS = Path(__file__).with_name("tweet_labels.toml")
KINDS = {"same": SAME, "extended": EXTENDED, "denied": DENIED, "other": OTHER}
DUPLICATE_COSINE = 0.7


def read_labels() -> dict[int, int]:
    lists = tomllib.loads(LABELS.read_text(encoding="utf-8"))
    return {int(number): KINDS[kind] for kind, numbers in lists.items() for number in numbers.split()}


def tweet_pairs(
    tweets: Sequence[Tweet], fact_checks: Sequence[FactCheck], library: Searchable, held_out: Collection[str]
) -> list[list[Pair]]:
    """Each labelled tweet with its own fact-check, and with the nearest other one unless that may be a duplicate."""
    by_url, labels = {item.url: item for item in fact_checks}, read_labels()
    groups: dict[str, list[Pair]] = {}
    for tweet in tweets:
        if tweet.number not in labels or any(url in held_out for url in tweet.answers):
            continue
        post, answer = read_post(clean(tweet.text)), min(tweet.answers)
        group = groups.setdefault(answer, [])
        group.append(Pair(post, read_claim(by_url[answer]), labels[tweet.number], "tweet"))
        rival = next(item for item in library.search(post.query, 5) if item.fact_check.url not in tweet.answers)
        if rival.cosine < DUPLICATE_COSINE and rival.fact_check.url not in held_out:
            group.append(Pair(post, read_claim(rival.fact_check), OTHER, "rival"))
    return list(groups.values())
