"""Text to the terms that search by words compares."""

import unicodedata
import zlib

import numpy as np
import regex
from numpy.typing import NDArray
from Stemmer import Stemmer

TERM_TYPE = np.dtype("<u4")
UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WORD = regex.compile(rf"([{UNSPACED_SCRIPTS}]+)|([\w--{UNSPACED_SCRIPTS}]{{2,}}|\d)", regex.VERSION1)
STOP_WORDS = regex.compile(
    "an|and|are|as|at|be|but|by|for|if|in|into|is|it|no|not|of|on|or|that|the|their|there|these|they|this|to|was|with"
)


def content_words(text: str) -> list[str]:
    words: list[str] = []
    for unspaced, word in WORD.findall(unicodedata.normalize("NFKC", text).casefold()):
        if unspaced:
            # Pairs of characters stand in for words where a script does not mark them.
            words += [unspaced[start : start + 2] for start in range(max(1, len(unspaced) - 1))]
        elif not STOP_WORDS.fullmatch(word):
            words.append(word)
    return words


def terms(text: str) -> NDArray[np.uint32]:
    """Hashes of the stems, so that processes need no shared vocabulary."""
    stems = Stemmer("english", 0).stemWords(content_words(text))  # A stemmer must not be shared by threads.
    return np.array([zlib.crc32(stem.encode()) for stem in stems], TERM_TYPE)
