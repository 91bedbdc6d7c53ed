"""Rebuilds the matching weights from CheckThat! Train, the feed and model-made pairs.

python -m benchmarks.matching.train DATA_FOLDER CACHE_FOLDER [--output FILE]
"""

import argparse
import random
import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.matching import pairs as made
from benchmarks.matching.cache import CachedBackbone, CachedReranker
from benchmarks.matching.corpus import Tweet, open_library, read_chat, read_feed, read_snopes, read_tweets
from benchmarks.matching.fitting import fit, fit_order
from benchmarks.matching.true_pairs import true_pairs
from benchmarks.matching.tweet_pairs import tweet_pairs
from inference.backbone import Backbone
from inference.matching.heads import WEIGHTS, Head, Heads, save_heads
from inference.matching.reranker import Reranker
from inference.runtime import choose_runtime
from retrieval.library.library import Library
from retrieval.matching.comparison import comparison_features, rebuttal_features
from retrieval.matching.post import REMARK_WORDS, read_post
from retrieval.matching.ranking import MIN_COSINE, RERANKED, SEARCHED, reading_features, search_features
from retrieval.posts.cleaning import clean

ALTERED_CLAIMS = 450
CHAT_MESSAGES = 1000
CHAT_REMARKS = 250
REBUTTAL_WEIGHT = 2.0
STATE_DECAY = 0.015
SOURCE_WEIGHTS = {"written": 2.0, "tweet": 2.0, "rival": 1.0, "true": 1.0, "altered": 0.5}


def train_ranking(
    tweets: Sequence[Tweet], chat: Sequence[str], library: Library, reranker: Reranker
) -> tuple[Head, Head, Head]:
    # Most posts carry no date, so every other tweet loses its own.
    posts = [read_post(clean(tweet.text)) for tweet in tweets]
    posts = [replace(post, written=None) if index % 2 else post for index, post in enumerate(posts)]
    found = [library.search(post.query, SEARCHED) for post in posts]
    signs = torch.stack([search_features(*both) for both in zip(posts, found, strict=True)])
    is_right = torch.tensor(
        [[item.fact_check.url in tweet.answers for item in items] for tweet, items in zip(tweets, found, strict=True)]
    )
    shortlist = fit_order(signs, is_right)
    kept = shortlist(signs)[..., 0].topk(RERANKED).indices
    readings = torch.stack(
        [
            reading_features(post, [items[index].fact_check for index in indices], reranker)
            for post, items, indices in zip(posts, found, kept.tolist(), strict=True)
        ]
    )
    is_right = is_right.gather(1, kept)
    order = fit_order(torch.cat([signs.take_along_dim(kept[..., None], 1), readings], 2), is_right)
    unrelated = [_chat_features(text, library, reranker) for text in chat]
    readings = torch.cat([readings.flatten(0, 1), *unrelated])
    targets = functional.pad(is_right.flatten().float(), (0, len(readings) - is_right.numel()))[:, None]
    return shortlist, order, fit(readings, 1, lambda out: functional.binary_cross_entropy_with_logits(out, targets))


def _chat_features(text: str, library: Library, reranker: Reranker) -> Tensor:
    post = read_post(clean(text))
    found = [item.fact_check for item in library.search(post.query, 4) if item.cosine >= MIN_COSINE]
    return reading_features(post, found, reranker)


def encode(pairs: Sequence[made.Pair], backbone: Backbone) -> tuple[Tensor, Tensor]:
    features = comparison_features([(pair.post, pair.claim) for pair in pairs], backbone)
    return features, torch.tensor([pair.label for pair in pairs])


def train_relation(pairs: Sequence[made.Pair], backbone: Backbone) -> Head:
    features, labels = encode(pairs, backbone)
    weights = torch.tensor([SOURCE_WEIGHTS[pair.source] for pair in pairs])

    def loss(logits: Tensor) -> Tensor:
        return (weights * functional.cross_entropy(logits, labels, reduction="none")).mean()

    return fit(features, 4, loss, scalars=features.shape[1] - 2 * backbone.width, width=16, state_decay=STATE_DECAY)


def train_rebuttal(pairs: Sequence[made.Pair], chat: Sequence[str], backbone: Backbone) -> Head:
    """What stands beside a claim in a tweet that makes it is no rebuttal, and nor is chat."""
    lists = tomllib.loads(Path(__file__).with_name("remarks.toml").read_text(encoding="utf-8"))
    rebuttals, comments = (re.split(r" \| |\n", lists[kind].strip()) for kind in ("rebuttals", "comments"))
    agreeing = (pair for pair in pairs if pair.source == "tweet" and pair.label == made.EXTENDED)
    comments += [remark for pair in agreeing for remark in pair.post.remarks(pair.claim.core)]
    comments += [text for text in chat[:CHAT_REMARKS] if 2 < len(text.split()) <= REMARK_WORDS]
    features = rebuttal_features([*rebuttals, *comments], backbone)
    targets = (torch.arange(len(features)) < len(rebuttals)).float()[:, None]

    def loss(logits: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits, targets, pos_weight=torch.tensor(REBUTTAL_WEIGHT))

    return fit(features, 1, loss, scalars=features.shape[1] - backbone.width, width=2, state_decay=STATE_DECAY)


def relation_pairs(data: Path, library: Library) -> list[list[made.Pair]]:
    """No claim that answers a Dev or Dev-Test tweet is among them."""
    held_out = {url for split in ("Dev", "Dev-Test") for tweet in read_tweets(data, split) for url in tweet.answers}
    feed = [item for item in read_feed(data) if item.url not in held_out]
    return [
        *made.written_pairs(random.Random(0)),
        *made.altered_pairs(feed, ALTERED_CLAIMS, random.Random(0)),
        *true_pairs(feed, library, held_out),
        *tweet_pairs(read_tweets(data, "Train"), read_snopes(data), library, held_out),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    data, cache, runtime = arguments.data, arguments.cache, choose_runtime()
    cache.mkdir(parents=True, exist_ok=True)
    library = open_library(data, cache, runtime)
    chat = read_chat(data)[-CHAT_MESSAGES:]
    ranking = train_ranking(read_tweets(data, "Train"), chat, library, CachedReranker(cache, runtime))
    pairs = [pair for group in relation_pairs(data, library) for pair in group]
    backbone = CachedBackbone(cache, runtime)
    save_heads(
        Heads(*ranking, train_relation(pairs, backbone), train_rebuttal(pairs, chat, backbone)), arguments.output
    )


if __name__ == "__main__":
    main()
