"""Whether a text's words are in its supposed translation. Entailment overlooks one swapped name or noun."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

import regex

from inference.embedding import Embedder
from retrieval.languages import ENGLISH, language_of
from retrieval.matching.words import FUNCTION_WORDS, NUMBER_WORDS, USUAL_VERBS, is_english_word, lemmas, stem, words
from retrieval.multilingual.gloss import gloss
from retrieval.multilingual.lexicon import common_words

SAME_SPELLING = 0.8
# Cosines between single words. A name in another script is further from its original than a respelt one is.
SAME_NAME, SAME_NAME_TRANSCRIBED, SAME_WORD = 0.85, 0.65, 0.75
LIKE_NOUN, NEW_WORD = 0.55, 0.62
MIN_NAME_LETTERS = 4
LONGEST_HAN_WORD = 4

_HAN = regex.compile(r"\p{Han}+")
_CAPITALISED = regex.compile(r"\p{Lu}[\p{L}]*+(?:[ -]\p{Lu}\p{L}*+)*+")


def differs_in_names(translation: str, text: str, embedder: Embedder) -> bool:
    return _trades_places(translation, text) or _lacks_a_name(translation, text, embedder)


def _trades_places(translation: str, text: str) -> bool:
    """Each opens with a name that the other has later on, so the doer may have changed."""
    mine, theirs = ([words(run) for run in _CAPITALISED.findall(side)] for side in (translation, text))
    return _opens_with_a_later(mine, theirs) and _opens_with_a_later(theirs, mine)


def _opens_with_a_later(runs: list[list[str]], others: list[list[str]]) -> bool:
    def are_one(run: list[str], other: list[str]) -> bool:
        return any(word[:MIN_NAME_LETTERS] == part[:MIN_NAME_LETTERS] for word in run for part in other)

    named, others = ([run for run in side if len("".join(run)) >= MIN_NAME_LETTERS] for side in (runs, others))
    return bool(named and others) and not are_one(named[0], others[0]) and any(are_one(named[0], run) for run in others)


def _lacks_a_name(translation: str, text: str, embedder: Embedder) -> bool:
    if language_of(text) != ENGLISH and _is_latin(text):
        # Without a dictionary, the first word may be a name or any other.
        first, _, rest = text.partition(" ")
        if _lacks_any(_content_words(first, language_of(text)), translation, embedder):
            return True
        text = rest
    names = [words(run) for run in _CAPITALISED.findall(text) if any(map(_is_a_proper_name, words(run)))]
    likeness = _likeness([part for name in names for part in name], translation, embedder)
    enough = SAME_NAME_TRANSCRIBED if _is_latin(text) != _is_latin(translation) else SAME_NAME
    return any(max(likeness[part] for part in name if _is_a_proper_name(part)) < enough for name in names)


def lacks_a_word(translation: str, text: str, embedder: Embedder) -> bool:
    """Figures are left to the rules. Chinese has no words to look for, so only its own wording has them all."""
    return _lacks_any(_content_words(text, language_of(text)), translation, embedder)


def lacks_a_noun(translation: str, text: str, embedder: Embedder, enough: float = SAME_WORD) -> bool:
    language = language_of(text)
    nouns = [word for word in _content_words(text, language) if language != ENGLISH or _is_a_noun(word)]
    return _lacks_any(nouns, translation, embedder, enough)


def swaps_a_noun(translation: str, text: str, embedder: Embedder) -> bool:
    """It has nothing like one of the text's nouns, and brings a word of its own. Chinese is taken to bring one."""
    if not lacks_a_noun(translation, text, embedder, LIKE_NOUN):
        return False
    own_words = _content_words(translation, language_of(translation))
    return bool(_HAN.search(translation)) or _lacks_any(own_words, text, embedder, NEW_WORD)


def _is_a_noun(word: str) -> bool:
    return "NOUN" in lemmas(word) and stem(word) not in USUAL_VERBS and not word.lower().endswith(("ed", "ing"))


def _content_words(text: str, language: str) -> list[str]:
    skipped = common_words(language) or FUNCTION_WORDS | NUMBER_WORDS
    return [word for word in words(text) if word.isalpha() and word.lower() not in skipped]


def _lacks_any(wanted: Sequence[str], translation: str, embedder: Embedder, enough: float = SAME_WORD) -> bool:
    return any(cosine < enough for cosine in _likeness(wanted, translation, embedder).values())


def _is_a_proper_name(word: str) -> bool:
    return not is_english_word(word) and len(word) >= MIN_NAME_LETTERS - word.isupper()


def _is_latin(text: str) -> bool:
    return 2 * len(regex.findall(r"\p{Latin}", text)) > sum(map(str.isalpha, text))


def _likeness(wanted: Sequence[str], text: str, embedder: Embedder) -> dict[str, float]:
    """For each word, how like it the nearest word or two of the text are. 1 for the same spelling."""
    spans = _spans(text)
    spellings = [*spans, *words(gloss(text))]
    likeness = dict.fromkeys(wanted, 1.0)
    if unspelt := [word for word in likeness if not any(_are_spelt_alike(word, other) for other in spellings)]:
        vectors = embedder.embed([*unspelt, *spans])
        cosines = (vectors[: len(unspelt)] @ vectors[len(unspelt) :].T).max(1, initial=0)
        likeness.update(zip(unspelt, cosines.tolist(), strict=True))
    return likeness


def _spans(text: str) -> list[str]:
    spaced = words(_HAN.sub(" ", text))
    unspaced = (
        run[start : start + size]
        for run in _HAN.findall(text)
        for start in range(len(run))
        for size in range(1, LONGEST_HAN_WORD + 1)
    )
    return list(dict.fromkeys([*spaced, *map(" ".join, pairwise(spaced)), *unspaced]))


def _are_spelt_alike(word: str, other: str) -> bool:
    is_close = abs(len(word) - len(other)) < 2
    return is_close and SequenceMatcher(None, word.lower(), other.lower()).ratio() > SAME_SPELLING
