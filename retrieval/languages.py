"""Which language a text is in. Detectors misread short English, so its dictionary must agree."""

import math
from functools import lru_cache

import py3langid
import regex

from retrieval.matching.words import is_english_word, is_shouted, word_set, words
from retrieval.multilingual.lexicon import common_words

ENGLISH = "en"
READ_CHARACTERS = 2000
FOREIGN_SHARE = 0.5  # Of words that the dictionary lacks.
# A language's lead over English, in log odds over the root of the text's length. Chat slang reaches about 4.
MIN_LEAD = 4.5
HEAD_STARTS = dict.fromkeys(word_set("fr de it ru ar hi"), 2.0) | {"es": 3.0, "pt": 2.75}  # For being widespread.
COMMON_WORD = 1.5
ENOUGH_WITHOUT_NAMES = 4

_IN_LATIN_LETTERS = word_set("es pt fr de it nl pl ro cs sk hu sv da no fi tr id tl vi sw ca hr sl sq lt lv et az uz")
_IN_OTHER_SCRIPTS = word_set("ru uk bg sr kk el ar fa ur he hi mr ne bn pa gu ta te kn ml si th km my ko ka hy am")
_OTHER_SCRIPT = regex.compile(r"[[\p{L}\p{M}]--[\p{Latin}\p{Common}\p{Inherited}]]{2,}", regex.V1)
_HAN, _KANA = regex.compile(r"\p{Han}"), regex.compile(r"[\p{Hiragana}\p{Katakana}]")


@lru_cache(maxsize=1024)
def language_of(text: str) -> str:
    """An ISO 639-1 code. English unless it is plainly another."""
    text = text[:READ_CHARACTERS]
    if not text.isascii() and (other := " ".join(_OTHER_SCRIPT.findall(text))):
        weight = max(len(other.split()), len(_HAN.findall(other) + _KANA.findall(other)) / 2)
        if weight > sum(map(is_english_word, _plain_words(text))):
            return _of_another_script(other)
    plain = _plain_words(text)
    every = [word for word in words(text) if word.isalpha()]
    if len(every) < 2 or not _unknown(plain or every):
        return ENGLISH
    # Names pull towards English, but a few words need all the help that there is.
    wordings = [" ".join(plain)] if len(plain) >= ENOUGH_WITHOUT_NAMES else [text]
    if len(wordings[0].split()) > len(plain) >= 2:
        wordings.append(" ".join(plain))
    leading = (each for each in map(_leads, wordings) if any(each[code] >= MIN_LEAD for code in _IN_LATIN_LETTERS))
    if (leads := next(leading, None)) is None:
        return ENGLISH
    # An article or two tell sister languages apart better than a few letters do.
    said = {word.lower() for word in every}
    common = {code: min(len(said & common_words(code)), 2) for code in sorted(_IN_LATIN_LETTERS)}
    best = max(common, key=lambda code: leads[code] + COMMON_WORD * common[code])
    is_only_names = not (plain or common[best] or is_shouted(text))
    return ENGLISH if is_only_names else best


def is_foreign(text: str) -> bool:
    """Not safe to read as English, even if too short or too mixed for its language to be named."""
    if language_of(text) != ENGLISH:
        return True
    unknown = _unknown(_plain_words(text))
    if len(unknown) < 2 and "".join(unknown).isascii():
        return False
    return bool(py3langid.classify(text.lower())[0] != ENGLISH)


def _plain_words(text: str) -> list[str]:
    """Without what may be names."""
    candidates = (word for word in words(text) if not word.isdigit() and len(word) > 1)
    return [word for word in candidates if not (word[0].isupper() and word.isascii())]


def _unknown(plain: list[str]) -> set[str]:
    """Empty unless they are many."""
    unknown = [word for word in plain if not is_english_word(word)]
    return set(unknown) if len(unknown) >= FOREIGN_SHARE * len(plain) else set()


def _of_another_script(text: str) -> str:
    if _KANA.search(text):
        return "ja"
    if 2 * len(_HAN.findall(text)) > len(text):
        return "zh"
    leads = _leads(text)
    return max(sorted(_IN_OTHER_SCRIPTS), key=leads.__getitem__)


def _leads(text: str) -> dict[str, float]:
    scores, scale = dict(py3langid.rank(text.lower())), math.sqrt(len(text.encode(errors="replace")))
    return {code: (score - scores[ENGLISH]) / scale + HEAD_STARTS.get(code, 0) for code, score in scores.items()}
