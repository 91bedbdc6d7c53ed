import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from sqlmodel import SQLModel, create_engine

from retrieval.sources.sync import sync

CRED1 = """domain,category,credibility_score
fake.example,fake,0.04
www.mixed.example,mixed,0.2
jokes.example,satire,0.3
paper.example/humour/,satire,0.3
anchored.example/#articles,conspiracy,0.1
both.example,unreliable,0.1
nutritionfacts.org,satire,0.3
sound.example,reliable,0.7
broken. example,fake,0.04
"""
IFCN = "checks.example\r\nWww.Verify.example\r\nfacts.portal.example\r\npaper.example\r\nboth.example\r\n\r\ncom"


@pytest.fixture
def engine(tmp_path):
    database = create_engine(f"sqlite:///{tmp_path / 'sources.db'}")
    SQLModel.metadata.create_all(database)
    yield database
    database.dispose()


@pytest.fixture
async def sync_lists(engine):
    """Syncs from a loopback server. A list is text, bytes, an HTTP status, or a handler."""
    lists = {}

    async def serve(request):
        served = lists[request.match_info["name"]]
        if callable(served):
            return await served(request)
        return web.Response(status=served) if isinstance(served, int) else web.Response(body=served)

    async def run(cred1=CRED1, ifcn=IFCN):
        lists.update(cred1=cred1, ifcn=ifcn)
        return await sync(engine, cred1_url=str(server.make_url("/cred1")), ifcn_url=str(server.make_url("/ifcn")))

    app = web.Application()
    app.router.add_get("/{name}", serve)
    async with TestServer(app) as server:
        yield run
