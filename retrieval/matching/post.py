"""A post made ready for comparing."""

import re
from dataclasses import dataclass
from datetime import date

from retrieval.matching.padding import is_courtesy, strip_padding
from retrieval.matching.statement import as_statement
from retrieval.matching.words import MONTHS, content_stems, coverage, is_shouted
from retrieval.posts.cleaning import clean
from retrieval.posts.sentences import sentences_of

MAX_CHARACTERS = 20_000
PASSAGE_WORDS = 60
REMARK_WORDS = 16
REMARK_COVERAGE = 0.3

# The line under a quoted tweet: "— Name (@handle) May 1, 2020". Without (?a), a dotless i passes for an i.
_BYLINE = re.compile(
    rf"(?:[—–] ?([^—–\n]{{0,60}}?) ?)?\(@\w*\) ((?a:{'|'.join(MONTHS)})) (\d\d?), (\d{{4}}|\d\d)\b", re.IGNORECASE
)
_CREDIT = re.compile(r"\b(?:via|h/t) @\w+")
_TAG = re.compile(r"[#@](\w+)")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])|_")
_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class Post:
    sentences: tuple[str, ...]  # As statements, without padding.
    author: str = ""
    written: date | None = None

    @property
    def text(self) -> str:
        return _join(self.sentences)

    @property
    def query(self) -> str:
        return f"{self.text} {self.author}".strip()

    def closest_sentence(self, claim: str) -> str:
        return self.passage(claim, 0)

    def asides(self, claim: str) -> Post:
        """The other sentences that touch on the claim."""
        closest, wanted = self.closest_sentence(claim), set(content_stems(claim))
        others = (part for part in self.sentences if _join((part,)) != closest)
        return Post(tuple(part for part in others if wanted.intersection(content_stems(part))))

    def remarks(self, claim: str) -> list[str]:
        """Short sentences that may be a verdict on the claim."""
        if not self.sentences:
            return []
        nearby = self.around([_join((part,)) for part in self.sentences].index(self.closest_sentence(claim)))
        return [
            part for part in nearby if len(part.split()) <= REMARK_WORDS and coverage(claim, part) < REMARK_COVERAGE
        ]

    def around(self, at: int) -> list[str]:
        """Where a verdict on that sentence would stand: just before it, just after it, and at the end."""
        parts = self.sentences
        return [
            _join((part,)) for part in (*parts[max(at - 1, 0) : at], *parts[at + 1 : at + 3], *parts[at + 3 :][-1:])
        ]

    def passage(self, claim: str, max_words: int = PASSAGE_WORDS) -> str:
        """The sentence closest to the claim, with as many neighbours as fit. What follows it comes first."""
        if not self.sentences:
            return ""
        wanted = set(content_stems(claim))
        shared = [len(wanted.intersection(content_stems(sentence))) for sentence in self.sentences]
        start = shared.index(max(shared))
        end = start + 1
        for before, after in ((0, 1), (1, 0)) * 6:
            wider = max(start - before, 0), end + after
            if len(_join(self.sentences[slice(*wider)]).split()) <= max_words:
                start, end = wider
        return _join(self.sentences[start:end])


def read_post(text: str) -> Post:
    text = straighten(clean(text[:MAX_CHARACTERS]))
    author, written = "", None
    if bylines := _BYLINE.findall(text):
        author, month, day, year = bylines[-1]
        written = _date_or_none(2000 + int(year[-2:]), MONTHS.index(month.lower()) + 1, int(day))
        text = _BYLINE.sub("\n", text)
    text = _TAG.sub(lambda tag: " " + _WORD_BREAK.sub(" ", tag[1]), _CREDIT.sub("", text))
    parts = (part for part in sentences_of(_unwrap(text)) if not is_courtesy(part))
    statements = (strip_padding(as_statement(strip_padding(part))) for part in parts)
    # The entailment model reads capitals as noise, and at thrice the tokens.
    calm = (part.capitalize() if is_shouted(part) else part for part in statements)
    return Post(tuple(" ".join(part.split()) for part in calm), author.strip(), written)


def straighten(text: str) -> str:
    return text.translate(_QUOTES)


def _unwrap(text: str) -> str:
    """A line break inside a sentence, as screenshots have, must not part a claim from its "not"."""
    text = re.sub(r"(?<=[a-z,]) *\n *(?=[a-z])", " ", text)
    return as_statement(strip_padding(text)) if "?" in text and len(sentences_of(text)) <= 2 else strip_padding(text)


def _join(parts: tuple[str, ...]) -> str:
    return " ".join(part if not part[-1].isalnum() else f"{part}." for part in parts)


def _date_or_none(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
