"""How much a sentence is worded like a claim: a linear model on hashed words, word pairs and letter runs."""

import math
import unicodedata
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
import regex
import safetensors.numpy

SHIPPED_WEIGHTS = Path(__file__).parent / "weights" / "wording.safetensors"
BUCKETS = 2**17
RUN_LETTERS = 4
MAX_COUNTED_WORDS = 12

# Scripts without spaces take about this many characters for a word.
UNSPACED_WORD = r"[\p{Han}\p{Hiragana}\p{Katakana}]{1,2}|\p{Thai}{1,4}"
UNSPACED_LETTERS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"

_UNREAD = regex.compile(r"[\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}'’]")
_WORD = regex.compile(rf"{UNSPACED_WORD}|[[\p{{L}}\p{{M}}]--[{UNSPACED_LETTERS}]]+|\d+|[%$]", regex.V1)
_DIGIT = regex.compile(r"\d")


def words_of(text: str) -> list[str]:
    """Case and punctuation are left out, as members type claims without them."""
    plain = unicodedata.normalize("NFKC", _UNREAD.sub("", text)).lower()
    return _WORD.findall(_DIGIT.sub("0", plain))


def hash_of(feature: str) -> int:
    return crc32(feature.encode())


def buckets_of(words: list[str]) -> list[int]:
    features = {f"#{min(len(words), MAX_COUNTED_WORDS)}", *words, *map(" ".join, pairwise(["^", *words, "^"]))}
    for word in words:
        marked = f"<{word}>"
        features.update(f"~{marked[at : at + RUN_LETTERS]}" for at in range(len(marked) - RUN_LETTERS + 1))
    return [hash_of(feature) % BUCKETS for feature in features]


class Wording:
    def __init__(self, path: Path = SHIPPED_WEIGHTS) -> None:
        shipped = safetensors.numpy.load_file(path)
        self._weights = shipped["weights"].astype(np.float64)  # Sums then do not depend on their order.
        self._bias = float(shipped["bias"][0])
        self._familiar = frozenset(shipped["familiar"].tolist())
        self.chat_below = float(shipped["chat_below"][0])

    def score(self, words: list[str]) -> float:
        """The log-odds of a claim."""
        buckets = buckets_of(words)
        return float(self._weights[buckets].sum()) / math.sqrt(len(buckets)) + self._bias

    def unfamiliar_share(self, words: list[str]) -> float:
        """Of the letters, those in words that it did not learn from."""
        return sum(len(word) for word in words if hash_of(word) not in self._familiar) / sum(map(len, words))
