"""A post's words without its decoration, and its links."""

import unicodedata

import regex

_LINK = regex.compile(r"(?:https?://|www\.|pic\.twitter\.com/)[^\s<>\"“”]++", regex.IGNORECASE)
_LINK_TAIL = ".,;:!?)]'’"
_INVISIBLE = regex.compile(r"[[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cs}\p{Cc}\u20e3]--\s]", regex.V1)
_PICTURES = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]+")
_EMPHASIS = regex.compile(r"(?<![\w*_`])[*_`]++(?=\S)|(?<=[^\s*_`])[*_`]++(?!\w)")
_REPEATED_MARKS = regex.compile(r"([!?])[!?]+")
# Compatibility folding would turn 10² into 102, and 1½ into eleven halves.
_FOLDABLE = regex.compile(r"\P{No}+")


def clean(text: str) -> str:
    """Drops links, emoji, invisible characters and emphasis marks, and makes decorative letters plain."""
    text = _PICTURES.sub(" ", _LINK.sub(" ", _INVISIBLE.sub("", text)))
    text = _FOLDABLE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    text = _REPEATED_MARKS.sub(r"\1", _EMPHASIS.sub("", text))
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(line for line in lines if line)


def links_in(text: str) -> list[str]:
    links = (link.rstrip(_LINK_TAIL) for link in _LINK.findall(_INVISIBLE.sub("", text)))
    return list(dict.fromkeys(link if "://" in link else f"https://{link}" for link in links))
