"""The sentences of a post that might be checked."""

from retrieval.matching.padding import is_courtesy, strip_padding
from retrieval.matching.statement import as_statement
from retrieval.posts.sentences import sentences_of


def candidates_in(text: str) -> list[str]:
    """Each sentence as a statement, without "URGENT:" before it or "share this" after it."""
    sentences = (sentence for sentence in sentences_of(text) if not is_courtesy(sentence))
    return list(dict.fromkeys(as_statement(strip_padding(sentence)) for sentence in sentences))
