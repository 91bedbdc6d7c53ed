"""An article's headline, and the part of it that states something."""

import re
from itertools import pairwise

from retrieval.languages import ENGLISH, language_of
from retrieval.matching.padding import is_courtesy, strip_padding
from retrieval.matching.statement import as_statement
from retrieval.matching.words import AUXILIARIES, lemmas, words

MAX_HEADLINE_CHARS = 200
MIN_BODY_CHARS = 300
MIN_STATEMENT_WORDS = 3

_OUTLET = re.compile(r" ?\| ?|(?<=.{25}) [-–—] (?=(?:(?:[A-Z][\w.]*+|of|the) ?){1,4}$)")
_BREAK = re.compile(r"(?:(?<=[!?])|(?<=[a-z]{4}\.)|\.{3}|\n)\s+(?=[^a-z])")
_TEASER = re.compile(r"\W*(?:what|why|how|where|when|here'?s|here is|you (?:won'?t|will|need))\b|\W*Who\b", re.I)


def first_line_as_headline(text: str) -> str:
    """Of a pasted article: a short line without a full stop, above prose. Else empty."""
    line, _, body = text.partition("\n")
    is_like_one = len(words(line)) >= MIN_STATEMENT_WORDS and len(line) <= MAX_HEADLINE_CHARS and line[-1] not in ".,:"
    is_above_prose = len(body) >= MIN_BODY_CHARS and ". " in body and not body[0].islower()
    return line if is_like_one and is_above_prose else ""


def without_outlet(headline: str) -> str:
    """Pages add their section and their site's name."""
    return max(_OUTLET.split(headline), key=len)


def parts_of(headline: str) -> list[str]:
    """As statements. A full stop in a headline mostly ends an abbreviation, so that alone does not part it."""
    main = without_outlet(headline)
    pieces = (piece for piece in _OUTLET.split(headline) if piece == main or may_state(piece))
    parts = (part for piece in pieces for part in _BREAK.split(piece))
    return [as_statement(strip_padding(part)) for part in parts if words(part) and not is_courtesy(part)]


def questions_in(headline: str) -> list[str]:
    """As statements. "Did the Pope back Trump?" heads a debunk at least as often as a rumour."""
    parts = (part for piece in _OUTLET.split(headline) for part in _BREAK.split(piece))
    return [as_statement(part) for part in parts if part.rstrip().endswith("?")]


def statements_in(headline: str) -> list[str]:
    """None for a topic such as "Marijuana and Lung Health", or a teaser."""
    return [part for part in parts_of(headline) if may_state(part) and not _is_teaser(part)]


def may_state(sentence: str) -> bool:
    """False for a question, and for English without a verb."""
    has_a_verb = any(_is_verb(*pair) for pair in pairwise(words(sentence.lower())))
    return not sentence.endswith("?") and (has_a_verb or language_of(sentence) != ENGLISH)


def _is_teaser(part: str) -> bool:
    return bool(_TEASER.match(part)) and not part.startswith("WHO")


def _is_verb(previous: str, word: str) -> bool:
    forms = lemmas(word)
    if word in AUXILIARIES or word == "dead" or set(forms) == {"VERB"}:
        return True
    # Most nouns can be verbs too, so a bare one counts only after a plural or "to".
    return "VERB" in forms and (word not in forms["VERB"] or previous.endswith("s") or previous in ("to", "police"))
