"""The sentences of a cleaned post."""

import re

import sentencex

from retrieval.languages import language_of

# Hard-wrapped text, as in e-mails: the line goes on in lower case, with no full stop before it.
_WRAPPED_LINE = re.compile(r"(?<=[^\n]{50}[^.!?:\n])\n(?=[a-z])")


def sentences_of(text: str) -> list[str]:
    """A line break ends a sentence too, since chat messages seldom have full stops."""
    lines = _WRAPPED_LINE.sub(" ", text).split("\n")
    language = language_of(text)
    sentences = (sentence.strip() for line in lines for sentence in sentencex.segment(language, line))
    return list(dict.fromkeys(sentence for sentence in sentences if any(map(str.isalpha, sentence))))
