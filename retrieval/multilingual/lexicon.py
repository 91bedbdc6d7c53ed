"""What the rules know of each language. To add one, add a file to words/ and measure it.

A file lists the language's `common` words, the frames of a question, and under `english` a pattern for each
English cue that the rules react to. The cue stands for its whole kind: "today" for yesterday too, "active
shooter" for any emergency, "myth" for make-believe or somebody else's belief. Where patterns overlap, the first wins.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("words")
LANGUAGES = frozenset(path.stem for path in FOLDER.glob("*.toml"))
UNSPACED = frozenset({"zh"})


@dataclass(frozen=True)
class Lexicon:
    common: frozenset[str]
    asking: re.Pattern[str]  # "Is it true that", before a statement.
    tag: re.Pattern[str]  # "Is that true?", after one.
    open_question: re.Pattern[str]
    cues: re.Pattern[str]  # One group for each of `english`.
    english: tuple[str, ...]


@cache
def lexicon_of(language: str) -> Lexicon | None:
    if language not in LANGUAGES:
        return None
    words = tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8"))
    edge = "" if language in UNSPACED else r"\b"
    cues = "|".join(f"({pattern})" for pattern in words["english"].values()).replace("\n", "")
    patterns = (
        rf"^¿?(?:{words['asking']}){edge}[\s,:?]*",
        rf"(?:[\s,.!?。]+(?:{words['tag']})\s*\?+|(?:{words.get('particle', '(?!)')})[?。]*)$",
        rf"¿?(?:{words['open_question']}){edge}",
        rf"{edge}(?:{cues}){edge}",
    )
    asking, tag, open_question, cue = (re.compile(pattern, re.IGNORECASE) for pattern in patterns)
    return Lexicon(frozenset(words["common"].split()), asking, tag, open_question, cue, tuple(words["english"]))


def common_words(language: str) -> frozenset[str]:
    lexicon = lexicon_of(language)
    return lexicon.common if lexicon else frozenset()
