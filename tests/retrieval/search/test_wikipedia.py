import pytest

from retrieval.records import Evidence
from retrieval.search.provider import ProviderError


async def test_sends_keywords_with_the_operators_contact(server, search):
    server.results["wikipedia"] = [Evidence("Tea? A history", '<span class="searchmatch">Tea</span> cures no flu')]
    found = await search("wikipedia", "Is it true that tea cures the flu?")
    link = "https://en.wikipedia.org/wiki/Tea%3F_A_history"
    assert found.items == (Evidence("Tea? A history", "Tea cures no flu", link, None, "wikipedia"),)
    assert server.queries["wikipedia"] == ["tea cures flu"]
    assert server.user_agents == ["factstop/1.0 (ops@example.org)"]


async def test_tries_again_with_the_rarest_words(server, search):
    server.results["wikipedia"] = [Evidence("Eiffel Tower", "A tower in Paris")]
    found = await search("wikipedia", "the Eiffel Tower in Paris was secretly sold for scrap")
    assert [item.title for item in found.items] == ["Eiffel Tower"]
    assert server.queries["wikipedia"][1:] == ["eiffel tower paris"]


async def test_the_longest_keywords_fit_the_limit(server, search):
    await search("wikipedia", " ".join(letter * 60 for letter in "abcdefghijk"))
    assert 250 < len(server.queries["wikipedia"][0]) <= 300


async def test_common_words_alone_are_not_sent(server, search):
    assert not (await search("wikipedia", "Is it true?")).items
    assert not server.queries["wikipedia"]


@pytest.mark.parametrize(("code", "query_at_fault"), [("cirrussearch-query-too-long", True), ("ratelimited", False)])
async def test_an_error_under_http_200_is_a_failure(server, search, code, query_at_fault):
    server.reply("wikipedia", json={"error": {"code": code}})
    with pytest.raises(ProviderError) as failure:
        await search("wikipedia")
    assert failure.value.query_at_fault is query_at_fault


async def test_the_low_limit_without_a_contact_is_explained(search):
    for _ in range(10):
        await search("wikipedia", contact=None)
    with pytest.raises(ProviderError, match="429") as failure:
        await search("wikipedia", contact=None)
    assert "contact" in failure.value.advice
    assert failure.value.retry_after_s == 60


async def test_half_a_surrogate_in_a_title_is_dropped(server, search):
    server.reply("wikipedia", text='{"query": {"search": [{"title": "Tea\\ud800"}]}}')
    assert [item.url for item in (await search("wikipedia")).items] == ["https://en.wikipedia.org/wiki/Tea"]
