import pytest

from tests.fakes.site import Site


@pytest.fixture
async def site():
    async with Site() as site:
        yield site


@pytest.fixture
async def pages(site):
    async with site.pages() as pages:
        yield pages
