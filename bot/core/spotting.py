"""Whether a sentence is a claim, in any language."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.claim_spotter import ClaimSpotter
from inference.wording import words_of
from retrieval.languages import ENGLISH, language_of
from retrieval.matching.moment import is_danger_warning
from retrieval.posts.small_talk import is_foreign_small_talk

MIN_WORDS = 2
MIN_CLAIM_CHARS = 8  # In Latin letters.
SLANG_BELOW = -1.0  # Texting slang passes for another language, but not by its wording.
FOREIGN_SCORE = 1.0
DANGER_SCORE = 100.0  # No sentence matters more.

_OPEN_QUESTION = re.compile(r"(?:(?i:what|why|where|when|how|which)|[Ww]ho)\b.*\?")


def claim_scores(sentences: Sequence[str], vectors: NDArray[np.float32], spotter: ClaimSpotter) -> list[float]:
    """Above zero for a claim, and higher for a surer one."""
    scores = spotter.scores(sentences, vectors)
    return [_corrected(sentence, score, spotter) for sentence, score in zip(sentences, scores, strict=True)]


def _corrected(sentence: str, english_score: float, spotter: ClaimSpotter) -> float:
    words = words_of(sentence)
    if len(words) < MIN_WORDS or (sentence.isascii() and len(sentence) < MIN_CLAIM_CHARS):
        return 0.0
    if is_danger_warning(sentence):
        return DANGER_SCORE
    if language_of(sentence) == ENGLISH:
        return 0.0 if _OPEN_QUESTION.fullmatch(sentence) else english_score
    is_slang = "".join(words).isascii() and spotter.wording.score(words) < SLANG_BELOW
    # Of several, the one with most to say is likeliest to be the claim.
    return 0.0 if is_slang or is_foreign_small_talk(sentence) else FOREIGN_SCORE + len(words) / 10
