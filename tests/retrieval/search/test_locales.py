import pytest

from retrieval.records import Evidence
from retrieval.search.query import query_for

SPANISH = "El ajo cura la gripe en los niños"


@pytest.mark.parametrize(
    ("provider", "service", "field", "value"),
    [
        ("searxng", "searxng", "language", "es"),
        ("brave", "brave", "search_lang", "es"),
        ("google_fact_check", "google_fact_check", "languageCode", "es"),
        ("ddgs", "duckduckgo", "l", "es-es"),
    ],
)
async def test_a_provider_is_told_any_language_but_english(server, search, provider, service, field, value):
    await search(provider, SPANISH)
    await search(provider)
    assert [fields.get(field) == value for fields in server.fields[service]] == [True, False]


async def test_brave_is_not_sent_a_language_that_it_would_refuse(server, search):
    await search("brave", "Vaksin menyebabkan autisme")
    assert "search_lang" not in server.fields["brave"][0]


@pytest.mark.parametrize(
    ("claim", "terms", "edition"),
    [(SPANISH, "ajo cura gripe niños", "es"), ("据说长城是秦朝的建筑。", "长城 秦朝 建筑", "zh")],
)
async def test_wikipedia_is_asked_in_the_claims_own_edition_and_keywords(server, search, claim, terms, edition):
    server.results["wikipedia"] = [Evidence("A", terms)]
    found = await search("wikipedia", query_for(claim))
    assert server.queries["wikipedia"] == [terms]
    assert found.items[0].url == f"https://{edition}.wikipedia.org/wiki/A"
