from datetime import date

from retrieval.records import FactCheck
from retrieval.search.provider import Found


async def test_yields_fact_checks_and_no_evidence(server, search):
    check = FactCheck("https://checks.example/1", "Tea cures flu", "Checks", "False", "No", "", date(2026, 5, 1), "Al")
    server.results["google_fact_check"] = [check]
    assert await search("google_fact_check") == Found(fact_checks=(check,))


async def test_each_usable_review_is_one_fact_check(server, search):
    reviews = [{"url": "https://www.one.example/1"}, {"title": "No link"}, {"url": "https://two.example/2"}]
    claims = [{"claimReview": reviews}, {"text": "Unreviewed"}, {"text": "<b>Tea</b> cures", "claimReview": reviews}]
    server.reply("google_fact_check", json={"claims": claims})
    assert (await search("google_fact_check")).fact_checks == (
        FactCheck("https://www.one.example/1", "Tea cures", "one.example"),
        FactCheck("https://two.example/2", "Tea cures", "two.example"),
    )
