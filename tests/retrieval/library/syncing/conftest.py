import pytest

from retrieval.library.syncing.sync import sync_library
from tests.fakes.feeds import FeedSite


@pytest.fixture
def site():
    with FeedSite() as site:
        yield site


@pytest.fixture
def sync(library):
    return lambda feed_url, *rss_urls, stop=None: sync_library(library, feed_url, rss_urls, stop, page_pause_seconds=0)
