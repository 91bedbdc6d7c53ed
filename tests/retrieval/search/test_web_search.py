import asyncio

import pytest

from retrieval.records import Evidence, FactCheck
from retrieval.search.web_search import CACHE_FOR_S, SearchOutcome, WebSearch

CLAIM = "Tea cures flu"


def page(site):
    return Evidence(f"Tea cures flu, says {site}", url=f"https://{site}.example/")


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_search(server, clock):
    return lambda *names, **options: WebSearch(server.providers(*names), **{"deadline_s": 30, "clock": clock} | options)


async def test_all_providers_are_asked_at_once_and_merged_in_their_order(server, open_search):
    for service in ("searxng", "brave", "duckduckgo", "wikipedia"):
        server.results[service] = [page(service), page("shared")]
    check = FactCheck("https://checks.example/1", CLAIM, "Checks", "False")
    server.results["google_fact_check"] = [check, check]
    gates = {service: server.hold(service) for service in ("searxng", "brave", "wikipedia", "google_fact_check")}
    async with open_search() as web:
        search = asyncio.create_task(web.search(f"{CLAIM} @jo +44 20 7946 0958 jo@mail.example"))
        await asyncio.gather(*map(server.asked, gates))
        for gate in reversed(gates.values()):
            gate.set()
        outcome = await search
    titles = [page(site).title for site in ("searxng", "brave", "duckduckgo", "wikipedia", "shared")]
    assert [item.title for item in outcome.items] == titles
    assert (outcome.fact_checks, outcome.failed, outcome.down) == ((check,), (), False)
    assert {query.lower() for queries in server.queries.values() for query in queries} == {CLAIM.lower()}


async def test_down_differs_from_nothing_found_and_from_a_partial_failure(server, open_search):
    async with open_search("searxng", "brave") as web:
        assert await web.search("one") == SearchOutcome()
        server.reply("searxng", 500)
        assert await web.search("two") == SearchOutcome(failed=("searxng",), down=True)
        server.results["brave"] = [page("a")]
        outcome = await web.search("three")
    assert (len(outcome.items), outcome.failed, outcome.down) == (1, ("searxng",), False)


async def test_a_silent_provider_is_given_up_and_then_not_asked(server, open_search):
    server.results["searxng"] = [page("a")]
    server.hold("brave")
    async with open_search("searxng", "brave", deadline_s=1) as web:
        outcomes = [await web.search("one"), await web.search("two")]
    assert [(len(outcome.items), outcome.failed) for outcome in outcomes] == [(1, ("brave",))] * 2
    assert server.queries["brave"] == ["one"]


async def test_a_failure_rests_as_long_as_asked_and_is_never_cached(server, open_search, clock):
    server.results["searxng"] = [page("a")]
    server.reply("searxng", 429, headers={"Retry-After": "100"})
    async with open_search("searxng") as web:
        assert (await web.search(CLAIM)).down
        server.recover("searxng")
        clock.now = 99
        assert (await web.search(CLAIM)).down
        clock.now = 100
        assert (await web.search(CLAIM)).items
    assert len(server.queries["searxng"]) == 2


async def test_one_refused_query_does_not_rest_the_provider(server, open_search):
    server.reply("searxng", 400, json={"error": "Bad query"})
    async with open_search("searxng") as web:
        assert (await web.search("odd")).down
        server.recover("searxng")
        assert not (await web.search(CLAIM)).down


async def test_answers_are_cached_until_they_expire_but_never_braves(server, open_search, clock):
    server.results["searxng"], server.results["brave"] = [page("a")], [page("b")]
    async with open_search("searxng", "brave") as web:
        assert await web.search(CLAIM) == await web.search(f" {CLAIM.upper()} ")
        assert (len(server.queries["searxng"]), len(server.queries["brave"])) == (1, 2)
        clock.now = CACHE_FOR_S
        await web.search(CLAIM)
    assert len(server.queries["searxng"]) == 2


async def test_the_cache_is_bounded(server, open_search):
    async with open_search("searxng", cached_answers=2) as web:
        for claim in ("one", "two", "three", "three", "one"):
            await web.search(claim)
    assert server.queries["searxng"] == ["one", "two", "three", "one"]


async def test_identical_searches_share_one_even_if_the_first_caller_leaves(server, open_search):
    server.results["brave"] = [page("a")]
    gate = server.hold("brave")
    async with open_search("brave") as web:
        first, *others = (asyncio.create_task(web.search(CLAIM)) for _ in range(5))
        await server.asked("brave")
        first.cancel()
        gate.set()
        assert [len(outcome.items) for outcome in await asyncio.gather(*others)] == [1] * 4
    assert server.queries["brave"] == [CLAIM]


async def test_closing_ends_searches_in_flight_and_refuses_new_ones(server, open_search):
    server.hold("brave")
    async with open_search("brave") as web:
        search = asyncio.create_task(web.search(CLAIM))
        await server.asked("brave")
    with pytest.raises(asyncio.CancelledError):
        await search
    with pytest.raises(RuntimeError, match="async with"):
        await web.search(CLAIM)


async def test_no_provider_or_no_query_is_not_an_outage(server, open_search):
    async with WebSearch([]) as without_providers, open_search() as web:
        assert await without_providers.search(CLAIM) == await web.search("+44 20 7946 0958") == SearchOutcome()
    assert not server.queries


async def test_a_full_queue_does_not_wait_for_a_slow_provider(server, open_search):
    server.results["searxng"] = [page(f"site{number}") for number in range(8)]
    server.results["wikipedia"] = [Evidence("Tea", "Tea cures flu")]
    gate, heard = server.hold("wikipedia"), asyncio.Queue()
    async with open_search("searxng", "wikipedia", grace_s=0, on_answer=lambda *said: heard.put_nowait(said)) as web:
        outcome = await web.search(CLAIM)
        assert (len(outcome.items), outcome.failed) == (8, ())
        gate.set()
        assert [await heard.get(), await heard.get()] == [("searxng", ""), ("wikipedia", "")]


async def test_a_forbidden_provider_fails_without_a_rest_and_a_failure_is_heard(server, open_search):
    allowed, heard = [False, True], []

    async def may_ask(provider):
        return allowed.pop(0)

    server.reply("brave", 500)
    async with open_search("brave", may_ask=may_ask, on_answer=lambda *said: heard.append(said)) as web:
        assert (await web.search(CLAIM)).failed == ("brave",)
        assert not server.queries["brave"]
        await web.search(CLAIM)
    assert heard == [("brave", "HTTP 500")]
