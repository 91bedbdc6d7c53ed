"""The word lists in words/, one file a language, and the role that each phrase plays in a rating."""

import tomllib
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files

from retrieval.ratings.spelling import Words, clauses_of

# Publishers in every language borrow these.
_LOANWORDS = ("fake", "fake news", "hoax")


class Role(StrEnum):
    """The keys of a word list."""

    TRUE = auto()
    FALSE = auto()
    MIXED = auto()
    UNVERIFIED = auto()
    NO_EVIDENCE = auto()  # Unverified, whatever it goes on to say there is no evidence of.
    PROVEN = auto()  # True, but its negation is only unverified: "not confirmed".
    YES = auto()  # True only as the whole rating, since "Fact: ..." usually opens a correction.
    NO = auto()  # False only as the whole rating.
    NEGATION = auto()
    DEGREE = auto()  # Keeps the verdict ("mostly true") and softens a negation ("not entirely true").
    PARTLY = auto()
    DOUBT = auto()
    FILLER = auto()
    MEDIA = auto()  # A fake photo sinks its claim, but a real one does not prove it.
    AND = auto()
    BUT = auto()
    UNKNOWN = auto()  # Any word that is not listed.


class Vocabulary:
    """One language. Languages are kept apart, as one's filler is another's negation."""

    def __init__(self, lists: Mapping[str, list[str]]) -> None:
        listed = {Role(key): [_phrase(text) for text in texts] for key, texts in lists.items()}
        # A bare "no" is often the word for "not" as well, so it has a set of its own.
        self.bare_denials = frozenset(listed.pop(Role.NO, []))
        self._roles = {_phrase(word): Role.FALSE for word in _LOANWORDS}
        self._roles |= {phrase: role for role, phrases in listed.items() for phrase in phrases}
        self._longest = max(map(len, self._roles))
        self.first_words = frozenset(phrase[0] for phrase in (*self._roles, *self.bare_denials))

    def roles_of(self, words: Words) -> list[Role]:
        """Longest phrase first, so that "barely true" is never read as "true"."""
        roles = []
        start = 0
        while start < len(words):
            ends = range(min(start + self._longest, len(words)), start, -1)
            end = next((end for end in ends if words[start:end] in self._roles), start + 1)
            roles.append(self._roles.get(words[start:end], Role.UNKNOWN))
            start = end
        return roles


@cache
def vocabularies() -> dict[str, Vocabulary]:
    return {
        file.name.removesuffix(".toml"): Vocabulary(tomllib.loads(file.read_text(encoding="utf-8")))
        for file in files("retrieval.ratings").joinpath("words").iterdir()
        if file.name.endswith(".toml")
    }


def _phrase(text: str) -> Words:
    (words,) = clauses_of(text)
    return words
