"""Word overlap between claims: to find same-topic evidence, and to keep test claims out of training."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer

from inference.training.examples import Example

NEAR_COPY_COSINE = 0.6
# Above this band another claim's evidence may well settle ours.
SAME_TOPIC_COSINE = (0.1, 0.4)


def _cosines(texts: Sequence[str], others: Sequence[str]) -> NDArray[np.float32]:
    words = TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=np.float32).fit([*texts, *others])
    cosines: NDArray[np.float32] = (words.transform(texts) @ words.transform(others).T).toarray()
    return cosines


def without_copies_of(held_out: Sequence[Example], examples: Sequence[Example]) -> list[Example]:
    closest = _cosines([example.text for example in examples], [example.text for example in held_out]).max(1)
    return [example for example, cosine in zip(examples, closest, strict=True) if cosine < NEAR_COPY_COSINE]


def near_copy_groups(examples: Sequence[Example]) -> list[int]:
    """A number for each example, shared by those that are near copies."""
    texts = [example.text for example in examples]
    return list(connected_components(_cosines(texts, texts) >= NEAR_COPY_COSINE)[1])


def same_topic(
    examples: Sequence[Example], pool: Sequence[Example], band: tuple[float, float] = SAME_TOPIC_COSINE
) -> list[Example | None]:
    """For each example, the closest in `pool` that is still clearly another claim."""
    cosines = _cosines([example.text for example in examples], [example.text for example in pool])
    low, high = band
    cosines[cosines > high] = 0
    return [pool[int(row.argmax())] if row.max() > low else None for row in cosines]


def share_of_words(claim: str, text: str) -> float:
    wanted, present = ({word[:5] for word in re.findall(r"\w{4,}", words.lower())} for words in (claim, text))
    return len(wanted & present) / max(len(wanted), 1)
