"""Tells plain chat from a possible claim, with no encoder and no torch."""

import re
from pathlib import Path

from inference.wording import SHIPPED_WEIGHTS, Wording, words_of

MAX_CHAT_CHARS = 400  # Longer messages are rare, and pass unread.
MIN_WORDS = 2
FOREIGN_SHARE = 0.7

_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n")


def sentences_to_score(text: str) -> list[list[str]]:
    """As words. Greetings around a claim must not outweigh it."""
    sentences = map(words_of, _SENTENCE_END.split(text))
    return [words for words in sentences if len(words) >= MIN_WORDS]


class ChatFilter:
    def __init__(self, path: Path = SHIPPED_WEIGHTS) -> None:
        self._wording = Wording(path)

    def is_plain_chat(self, text: str) -> bool:
        return len(text) <= MAX_CHAT_CHARS and not any(map(self._may_claim, sentences_to_score(text)))

    def _may_claim(self, words: list[str]) -> bool:
        is_foreign = any(len(word) > 1 and not word.isascii() for word in words)
        return (
            is_foreign
            or self._wording.unfamiliar_share(words) > FOREIGN_SHARE
            or self._wording.score(words) >= self._wording.chat_below
        )
