"""Which language a text is in."""

import py3langid

from retrieval.matching.post import is_foreign


def language_of(text: str) -> str:
    """An ISO 639-1 code. English unless it is plainly another."""
    return str(py3langid.classify(text.lower())[0]) if is_foreign(text) else "en"
