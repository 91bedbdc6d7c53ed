from retrieval.records import Evidence
from retrieval.search.probe import PROBE_CLAIM, probe


async def test_says_how_to_mend_each_provider(server):
    server.results["wikipedia"] = [Evidence(PROBE_CLAIM)]
    server.reply("searxng", 403)
    providers = server.providers(brave_key="mistyped", google_key="mistyped")
    results = {result.provider: result for result in await probe(providers, deadline_s=30)}
    assert [name for name, result in results.items() if result.ok] == ["wikipedia"]
    assert "search.formats" in results["searxng"].advice
    assert "Brave key" in results["brave"].advice
    assert "Google key" in results["google_fact_check"].advice
    assert "found nothing" in results["ddgs"].detail
    assert "mistyped" not in repr(results)
