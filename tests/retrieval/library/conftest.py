import pytest

from retrieval.library.library import Library


class WatchedEmbedder:
    """The real embedder, noting what it is asked."""

    def __init__(self, embedder, name=None):
        self.name = name or embedder.name
        self.texts = []
        self._embedder = embedder

    def embed(self, texts):
        self.texts += texts
        return self._embedder.embed(texts)


@pytest.fixture
def watched(embedder):
    return WatchedEmbedder(embedder)


@pytest.fixture
def library(engine, watched):
    return Library(engine, watched)


@pytest.fixture
def other_library(engine, embedder):
    """Shares nothing with `library` but the database, as another process would."""
    return Library(engine, embedder)


@pytest.fixture
def stored(other_library):
    return lambda: sorted((hit.fact_check for hit in other_library.search("all", 1000)), key=lambda found: found.claim)
