"""What all providers promise alike."""

import logging
import traceback
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime

import pytest

from retrieval.records import Evidence
from retrieval.search.http import MAX_REPLY_BYTES, seconds_to_wait
from retrieval.search.provider import Found, ProviderError
from retrieval.search.web_search import WebSearch
from tests.fakes.search import SERVICES, refusing_url

APIS = ["wikipedia", "searxng", "brave", "google_fact_check"]
TEA = Evidence("Tea &amp; <b>flu</b>", "It <b>cures</b>\n nothing", "https://news.example/tea", date(2026, 5, 1))


@pytest.mark.parametrize(("name", "storable"), [("searxng", True), ("brave", False)])
async def test_results_are_plain_text_with_their_date_and_terms(server, search, name, storable):
    server.results[name] = [TEA, Evidence("Script", url="javascript:alert(1)"), replace(TEA, title="<b></b>")]
    expected = Evidence("Tea & flu", "It cures nothing", TEA.url, TEA.published, name, storable)
    assert await search(name) == Found((expected,))


@pytest.mark.parametrize("name", [*APIS, "ddgs"])
@pytest.mark.parametrize("query", ["Tea", "a " * 300, "Supercalifragilistic " * 60, "茶" * 900, '!g :fr <3 "!x" tea'])
async def test_any_query_fits_the_limits_and_an_empty_reply_is_no_failure(server, search, name, query):
    assert await search(name, query + " flu") == Found()
    assert any(server.queries.values())


@pytest.mark.parametrize("name", APIS)
@pytest.mark.parametrize("status", [429, 503])
async def test_retry_after_is_passed_on(server, search, name, status):
    server.reply(name, status, headers={"Retry-After": "120"})
    with pytest.raises(ProviderError, match=str(status)) as failure:
        await search(name)
    assert failure.value.retry_after_s == 120


def test_retry_after_may_be_a_date_or_nonsense():
    assert seconds_to_wait(format_datetime(datetime.now(UTC) + timedelta(days=2), usegmt=True)) > 86_400
    assert seconds_to_wait("Wed, 21 Oct 2015 07:28:00 GMT") == 0
    assert [seconds_to_wait(header) for header in ("", "soon", "-5", "nan")] == [None] * 4


@pytest.mark.parametrize("name", APIS)
@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("<html>Log in</html>", "JSON"),
        ("[]", "JSON"),
        ("", "JSON"),
        ("[" * 10**6, "JSON"),
        (" " * MAX_REPLY_BYTES + "{}", "too large"),
    ],
    ids=["html", "list", "blank", "nested", "huge"],
)
async def test_a_broken_reply_is_a_failure(server, search, name, body, problem):
    server.reply(name, text=body)
    with pytest.raises(ProviderError, match=problem):
        await search(name)


async def test_a_redirect_does_not_take_the_key_along(server, search):
    server.reply("brave", 302, headers={"Location": f"{server.url}/search?format=json&q=x"})
    with pytest.raises(ProviderError, match="302"):
        await search("brave")
    assert not server.queries["searxng"]


@pytest.mark.parametrize("status", [None, 200, 400, 429, 500])
async def test_logs_hold_no_key_and_no_query(server, caplog, status):
    caplog.set_level(logging.DEBUG)
    for service in SERVICES if status else ():
        server.reply(service, status, text="zanzibar google-secret brave-secret")
    async with WebSearch(server.providers(), deadline_s=30) as web:
        outcome = await web.search("Zanzibar bans tea")
    assert bool(outcome.failed) == bool(status) == ("failed" in caplog.text)
    assert "zanzibar" not in caplog.text.lower()
    assert "secret" not in caplog.text


@pytest.mark.parametrize("setting", ["google_url", "ddgs_url"])
async def test_a_refused_connection_is_reported_without_the_url(search, setting):
    name, query = "ddgs" if setting == "ddgs_url" else "google_fact_check", "Zanzibar"
    with refusing_url() as url, pytest.raises(ProviderError, match="failed") as failure:
        await search(name, query, **{setting: url})
    report = "".join(traceback.format_exception(failure.value))
    assert "secret" not in report
    assert query not in report


@pytest.mark.parametrize(
    ("name", "status", "error", "query_at_fault"),
    [
        ("brave", 422, {"code": "VALIDATION"}, True),
        ("brave", 422, {"code": "SUBSCRIPTION_TOKEN_INVALID"}, False),
        ("google_fact_check", 400, {"message": "Request contains an invalid argument."}, True),
        ("google_fact_check", 400, {"message": "API key not valid."}, False),
    ],
)
async def test_a_refused_query_is_told_from_a_refused_key(server, search, name, status, error, query_at_fault):
    server.reply(name, status, json={"error": error})
    with pytest.raises(ProviderError) as failure:
        await search(name)
    assert failure.value.query_at_fault is query_at_fault
