"""The few sentences that say most of what an article is about, in the fewest words."""

import math
from collections import Counter
from collections.abc import Sequence

from retrieval.matching.words import content_stems

# The log-odds that a word of an article is in the claim that a fact-checker writes for it.
BASE, IN_SIGNAL, REPEATED, LATE, LONG_ARTICLE = -2.2, 2.2, 1.1, -0.36, -0.47
CLAIM_WORDS = 30  # Added to the words chosen, so that a fragment cannot win by being short.
LIKENESS_WEIGHT = 0.04


def gist_of(
    sentences: Sequence[str], signal: str, likeness: dict[int, float], count: int, min_share: float = 0.0
) -> list[int]:
    """Places from among the keys of `likeness`, which holds their cosines with the signal.

    Stops early when one more sentence would leave less than `min_share` of the best worth so far.
    """
    stems = [set(content_stems(sentence)) for sentence in sentences]
    chances = _chances(stems, set(content_stems(signal)))
    chosen: list[int] = []

    def worth_with(place: int) -> float:
        said = set().union(*(stems[each] for each in [*chosen, place]))
        length = sum(len(sentences[each].split()) for each in [*chosen, place])
        return (
            2 * math.fsum(map(chances.__getitem__, said)) / (length + CLAIM_WORDS) + LIKENESS_WEIGHT * likeness[place]
        )

    best = -math.inf
    while len(chosen) < min(count, len(likeness)):
        place = max((each for each in likeness if each not in chosen), key=worth_with)
        if chosen and min_share and worth_with(place) < min_share * best:
            break
        best = max(best, worth_with(place))
        chosen.append(place)
    return chosen


def _chances(stems: Sequence[set[str]], signal: set[str]) -> dict[str, float]:
    first = {stem: place for place in reversed(range(len(stems))) for stem in stems[place]}
    base = BASE + LONG_ARTICLE * math.log(max(len(stems), 1))
    odds = {
        stem: base + IN_SIGNAL * (stem in signal) + REPEATED * math.log(times) + LATE * math.log1p(first[stem])
        for stem, times in Counter(stem for sentence in stems for stem in sentence).items()
    }
    return {stem: 1 / (1 + math.exp(-value)) for stem, value in odds.items()}
