import os
import uuid

import pytest
from sqlmodel import SQLModel, create_engine

from retrieval.library.library import Library

POSTGRES_URL = os.environ.get("FACTSTOP_TEST_POSTGRES_URL")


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
def engine(tmp_path):
    """SQLite, or a schema of its own on the PostgreSQL server that the environment names."""
    schema = f"library_{uuid.uuid4().hex}"
    if POSTGRES_URL:
        engine = create_engine(POSTGRES_URL, connect_args={"options": f"-c search_path={schema}"})
        with engine.begin() as connection:
            connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    else:
        engine = create_engine(f"sqlite:///{tmp_path / 'library.db'}")
    SQLModel.metadata.create_all(engine)
    yield engine
    if POSTGRES_URL:
        with engine.begin() as connection:
            connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    engine.dispose()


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
