"""Puts a text's cues and figures into English, so that the rules for English read it too."""

import re
from functools import lru_cache

from retrieval.languages import language_of
from retrieval.multilingual.figures import in_digits
from retrieval.multilingual.lexicon import lexicon_of

_HAN = re.compile("[\u3000-\u9fff]+[,.]?")


@lru_cache(maxsize=1024)
def gloss(text: str, language: str = "") -> str:
    """ "Murió ayer a los ochenta años" gives "died today a los 80 years". English is unchanged.

    So is a language without a lexicon, in which no verdict may therefore be given.
    """
    language = language or language_of(text)
    lexicon = lexicon_of(language)
    if lexicon is None:
        return text

    def in_english(text: str) -> str:
        return lexicon.cues.sub(lambda cue: f" {lexicon.english[(cue.lastindex or 1) - 1]} ", text)

    # Chinese units are known by the digit before them. Elsewhere "por ciento" must not become "por 100".
    text = in_english(in_digits(text, language)) if language == "zh" else in_digits(in_english(text), language)
    return " ".join(_HAN.sub(r" \g<0> ", text).split())
