"""Hard negatives that need no labelling: a true post cannot be making a claim that was rated false."""

import random
from collections.abc import Collection, Sequence
from pathlib import Path

from benchmarks.matching.pairs import OTHER, Pair
from inference.labels import Verdict
from retrieval.matching.checked_claim import read_claim
from retrieval.matching.post import read_post
from retrieval.matching.ranking import Searchable
from retrieval.matching.words import count_negations
from retrieval.ratings import verdict_of
from retrieval.records import FactCheck

TRUE_POSTS = Path(__file__).with_name("true_posts.txt")
FEED_POSTS = 1200
MAX_WORDS = 16
MIN_COSINE = 0.55
NEIGHBOURS = 3


def true_pairs(feed: Sequence[FactCheck], library: Searchable, held_out: Collection[str]) -> list[list[Pair]]:
    lines = TRUE_POSTS.read_text(encoding="utf-8").splitlines()[1:]
    claims = (read_claim(item) for item in feed if verdict_of(item.rating) == Verdict.TRUE)
    short = [claim.core for claim in claims if len(claim.core.split()) <= MAX_WORDS and not claim.is_of_media]
    groups = []
    for text in [*" | ".join(lines).split(" | "), *random.Random(0).sample(short, FEED_POSTS)]:
        post = read_post(text)
        near = [item.fact_check for item in library.search(post.query, 8) if item.cosine >= MIN_COSINE]
        false = [
            read_claim(item) for item in near if verdict_of(item.rating) == Verdict.FALSE and item.url not in held_out
        ]
        # With a negation on one side it may be a denial, which is another class.
        others = [claim for claim in false if count_negations(claim.core) == count_negations(text)]
        groups.append([Pair(post, claim, OTHER, "true") for claim in others[:NEIGHBOURS]])
    return groups
