"""The matcher's way across languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from inference.multilingual.models import Loaded, MultilingualModels
from retrieval.languages import ENGLISH, language_of
from retrieval.library.words import content_words
from retrieval.matching.post import Post
from retrieval.matching.vetoes import Reading
from retrieval.multilingual.finder import Near, Search, nearest, shortlist
from retrieval.multilingual.judge import same_claim_across
from retrieval.multilingual.lexicon import LANGUAGES, common_words
from retrieval.records import FactCheck

MIN_COSINE = 0.6
MIN_CONTENT_WORDS = 2
MIN_WORDS_WITHOUT_LEXICON = 3  # Chat slang is mistaken for rarer languages.


class Judged(NamedTuple):
    post: Post  # Only the sentence that matched, if one did.
    relevant: list[FactCheck]
    same: dict[FactCheck, float]


def needs_other_models(post: Post) -> bool:
    """It is not in English, and says enough to be a claim."""
    language = language_of(post.text)
    if language == ENGLISH:
        return False
    least = MIN_CONTENT_WORDS if language in LANGUAGES else MIN_WORDS_WITHOUT_LEXICON
    return len(set(content_words(post.text)) - common_words(language)) >= least


@dataclass(frozen=True)
class Across:
    search: Search
    models: MultilingualModels

    def rank(self, post: Post, models: Loaded) -> list[Near]:
        return nearest(post, [item.fact_check for item in shortlist(post, self.search)], models.embedder)

    def judge(self, reading: Reading, extra: Sequence[FactCheck]) -> Judged:
        """Loads nothing. Until the models are loaded, give it only English, which gets related reading."""
        post, models = reading.post, self.models.loaded
        found = shortlist(post, self.search, extra)
        if models is None:
            return Judged(post, [item.fact_check for item in found if item.cosine >= MIN_COSINE], {})
        near = nearest(post, [item.fact_check for item in found], models.embedder)
        near = [item for item in near if item.cosine >= MIN_COSINE]
        post, same = same_claim_across(reading, near, models)
        return Judged(post, [item.fact_check for item in near], same)
