"""Word lists that are matched whatever the case, accents and apostrophes."""

import re
import unicodedata

_DROPPED = re.compile("[\u0300-\u036f'’]")


def folded(text: str) -> str:
    return _DROPPED.sub("", unicodedata.normalize("NFKD", text.casefold()))


def cue(spaced: str, chinese: str = "(?!)") -> re.Pattern[str]:
    """For folded text. A line break parts alternatives, unless a backslash ends the line."""
    latin, han = (re.sub(r"\n *", "|", re.sub(r"\\\n *", "", each)) for each in (spaced, chinese))
    return re.compile(rf"(?<![a-z])(?:{latin})(?![a-z])|{han}")
