import aiohttp
import pytest

from retrieval.search.provider import ask
from tests.fakes.search import FakeSearch


@pytest.fixture
async def server(monkeypatch):
    # A developer's proxy must not carry these requests off the machine.
    monkeypatch.delenv("DDGS_PROXY", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    async with FakeSearch() as fake:
        yield fake


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as client:
        yield client


@pytest.fixture
def search(server, session):
    async def with_provider(name, query="Tea cures flu", **settings):
        [provider] = server.providers(name, **settings)
        return await ask(provider, session, query, deadline_s=30)

    return with_provider
