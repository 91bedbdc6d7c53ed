import pytest
from ddgs.engines import ENGINES

from retrieval.records import Evidence
from retrieval.search.ddgs import ENGINE_NAMES
from retrieval.search.http import MAX_REPLY_BYTES
from retrieval.search.provider import ProviderError

PAGE = Evidence("Tea &amp; flu", "It <b>cures</b> nothing", "https://news.example/tea?id=1")


@pytest.mark.parametrize("engine", ENGINE_NAMES)
async def test_each_real_scraper_reads_its_page_and_later_ones_are_spared(server, search, engine):
    server.results[engine] = [PAGE]
    assert (await search("ddgs")).items == (Evidence("Tea & flu", "It cures nothing", PAGE.url, provider="ddgs"),)
    assert list(server.queries) == list(ENGINE_NAMES[: ENGINE_NAMES.index(engine) + 1])


@pytest.mark.parametrize(
    ("status", "text"),
    [(202, "Wait"), (429, "Wait"), (302, ""), (200, "<p>Solve this CAPTCHA</p>"), (200, ""), (200, None)],
)
async def test_a_block_is_a_failure_and_not_an_empty_result(server, search, status, text):
    for engine in ENGINE_NAMES:
        server.reply(engine, status, text="<p>" + "x" * MAX_REPLY_BYTES if text is None else text)
    with pytest.raises(ProviderError, match="every engine"):
        await search("ddgs")


async def test_a_blocked_engine_rests_while_the_next_one_serves(server, session):
    server.reply("duckduckgo", 429, headers={"Retry-After": "3600"})
    server.results["yahoo"] = [PAGE]
    [provider] = server.providers("ddgs")
    assert (await provider.search(session, "tea")).items
    assert (await provider.search(session, "flu")).items
    assert server.queries["duckduckgo"] == ["tea"]


async def test_retry_after_is_passed_on_when_every_engine_asks_for_it(server, search):
    for engine in ENGINE_NAMES:
        server.reply(engine, 429, headers={"Retry-After": "7200"})
    with pytest.raises(ProviderError) as failure:
        await search("ddgs")
    assert failure.value.retry_after_s > 3600


async def test_engines_that_the_library_has_disabled_are_not_replaced_by_others(server, search, monkeypatch):
    for engine in ENGINE_NAMES:
        monkeypatch.delitem(ENGINES["text"], engine)
    with pytest.raises(ProviderError, match="every engine"):
        await search("ddgs")
    assert not server.queries
