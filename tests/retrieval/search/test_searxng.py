import pytest

from retrieval.search.provider import ProviderError

HIT = {"title": "Tea", "url": "https://news.example/a", "content": None, "publishedDate": "last week"}


async def test_no_results_from_unresponsive_engines_is_an_outage(server, search):
    server.reply("searxng", json={"results": [], "unresponsive_engines": [["bing", "timeout"]]})
    with pytest.raises(ProviderError, match="engines"):
        await search("searxng")


async def test_good_results_survive_broken_ones_and_an_unresponsive_engine(server, search):
    results = [None, {"title": 7}, {"url": "https://news.example/b"}, HIT]
    server.reply("searxng", json={"results": results, "unresponsive_engines": [["bing", "timeout"]]})
    [item] = (await search("searxng")).items
    assert (item.title, item.snippet, item.published) == ("Tea", "", None)


@pytest.mark.parametrize("ending", ["/", "/search"])
async def test_the_address_may_be_copied_from_a_browser(server, search, ending):
    server.reply("searxng", json={"results": [HIT] * 40})
    assert len((await search("searxng", searxng_url=server.url + ending)).items) == 10
