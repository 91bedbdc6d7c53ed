"""Reads a post against checked claims: the same claim, that claim and more, its denial, or another claim."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from inference.backbone import Backbone
from inference.matching.heads import Head
from retrieval.matching.checked_claim import CheckedClaim, without_media_frame
from retrieval.matching.differences import new_words
from retrieval.matching.naming import missing_names
from retrieval.matching.numbers import read_numbers
from retrieval.matching.post import Post
from retrieval.matching.words import content_stems, count_negations, coverage, names

SIGNS = 15
ENTAILED_COLUMNS = [SIGNS, SIGNS + 6]  # Of `comparison_features`: post to claim, and post to headline.


class Relation(NamedTuple):
    """Probabilities."""

    same: float
    extended: float
    denied: float
    other: float
    entailed: float  # The frozen model's, that the post entails the claim or its headline.

    @property
    def asserted(self) -> float:
        return self.same + self.extended


def compare(post: Post, claims: Sequence[CheckedClaim], backbone: Backbone, head: Head) -> list[Relation]:
    if not claims:
        return []
    features = comparison_features([(post, claim) for claim in claims], backbone)
    entailed = features[:, ENTAILED_COLUMNS].exp().amax(1, keepdim=True)
    return [Relation(*row) for row in torch.cat([head(features).softmax(1), entailed], 1).tolist()]


def comparison_features(pairs: Sequence[tuple[Post, CheckedClaim]], backbone: Backbone) -> Tensor:
    """Word-level signs and entailment logits, then the pooled states of post to claim and claim to post."""
    readings, signs = [], []
    for post, claim in pairs:
        passage = without_media_frame(post.passage(claim.core))
        # A tweet proves that its author said it only when the two are read together.
        premise = f"{post.author}: {passage}" if coverage(post.author, claim.text) else passage
        readings += [(premise, claim.core), (claim.core, passage), (premise, claim.headline or claim.core)]
        signs.append(_signs(premise, claim))
    rows = {reading: row for row, reading in enumerate(dict.fromkeys(readings))}
    logits, pooled = (part[[rows[reading] for reading in readings]] for part in backbone.entailment(list(rows)))
    entailment = logits.log_softmax(1).reshape(len(pairs), -1)
    states = pooled.reshape(len(pairs), 3, -1)[:, :2].flatten(1)
    return torch.cat([torch.tensor(signs), entailment, entailment.exp(), states], 1)


def rebuttal_features(remarks: Sequence[str], backbone: Backbone) -> Tensor:
    """For sentences such as "Doctors disagree", which say nothing of the claim in its own words."""
    logits, pooled = backbone.entailment([(remark, "That is true.") for remark in remarks])
    return torch.cat([logits.log_softmax(1), pooled], 1)


def _signs(text: str, claim: CheckedClaim) -> list[float]:
    mine, theirs = read_numbers(text), read_numbers(claim.core)
    short_form = claim.headline or claim.core
    name_parts = {part for name in names(claim.core) for part in name}
    return [
        coverage(claim.core, text),
        coverage(short_form, text),
        coverage(text, claim.core),
        math.log1p(len(content_stems(text))),
        math.log1p(len(content_stems(claim.core))),
        math.log1p(new_words(text, claim.core)),
        math.log1p(new_words(short_form, text)),
        math.log1p(len(set(content_stems(short_form)) - set(content_stems(text)) - name_parts)),
        math.log1p(len(missing_names(short_form, text))),
        math.log1p(len(missing_names(text, claim.text))),
        mine.add_to(theirs),
        theirs.add_to(mine),
        bool(mine.quantities & theirs.quantities),
        count_negations(text) > count_negations(claim.core),
        count_negations(text) < count_negations(claim.core),
    ]
