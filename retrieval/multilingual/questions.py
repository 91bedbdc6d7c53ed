"""Questions in other languages, as the statements that they ask about."""

from retrieval.languages import language_of
from retrieval.matching.padding import peel
from retrieval.multilingual.lexicon import lexicon_of


def asked_about(text: str) -> str | None:
    """ "¿Es verdad que X?" and "X吗?" give "X". None for English, and for a language without a lexicon."""
    lexicon = lexicon_of(language_of(text))
    if lexicon is None:
        return None
    statement = peel(text, lexicon.asking, lexicon.tag)
    if statement == text.strip() and (not statement.endswith("?") or lexicon.open_question.match(statement)):
        return text
    return statement.rstrip("?! ").removeprefix("¿") or text
