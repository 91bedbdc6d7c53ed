"""Undo the differences of spelling that carry no meaning: case, accents, slugs and punctuation."""

import html
import re
import unicodedata

Words = tuple[str, ...]

QUESTION_MARK = "?"

_CAMEL_CASE_JOINT = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
# Latin, Greek and Cyrillic accents, Arabic vowel signs and the Devanagari nukta, which publishers often leave out.
_OPTIONAL_MARK = re.compile("[\u0300-\u036f\u0640\u064b-\u065f\u093c\ufe0f\u00ad]")
_PLAIN_LETTERS = str.maketrans({"ı": "i", "ł": "l", "؟": "?", "¿": "?"} | dict.fromkeys("'’‘`"))
# A hyphen with no space beside it joins a slug, so it ends no clause.
_CLAUSE_END = re.compile(r"[.,;:!()\[\]/|\n–—。、،؛।【】]|\s-|-\s|(?<=\?)")
# Chinese, Japanese and Thai have no spaces and Korean's are unreliable, so each character counts as a word.
_UNSPACED_CHARACTER = re.compile("([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af?])")


def clauses_of(text: str) -> list[Words]:
    """The plain words of each clause. A question keeps its mark as a word, because it asserts nothing."""
    text = _CAMEL_CASE_JOINT.sub(" ", html.unescape(text)).replace("≠", " not ").replace("!=", " not ")
    text = _OPTIONAL_MARK.sub("", unicodedata.normalize("NFKD", text).casefold())
    text = unicodedata.normalize("NFC", text).translate(_PLAIN_LETTERS)
    return [words for clause in _CLAUSE_END.split(text) if (words := _words_of(clause))]


def _words_of(clause: str) -> Words:
    # Not \w, which would cut Indic words at their vowel signs.
    kept = "".join(c if c == QUESTION_MARK or unicodedata.category(c)[0] in "LMN" else " " for c in clause)
    return tuple(_UNSPACED_CHARACTER.sub(r" \1 ", kept).split())
