import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.records import Evidence
from retrieval.sources.ratings import RELOAD_AFTER_S, SourceRatings
from retrieval.sources.tables import SourceRating

NEVER_COUNT = ["fake.example", "m.jokes.example", "paper.example/humour/1", "x.com/jo", "jo.medium.com", ""]


def pages(*urls, **fields):
    return [Evidence("Title", url=url and f"https://{url}", **fields) for url in urls]


@pytest.fixture
async def ratings(engine, sync_lists):
    await sync_lists()
    return SourceRatings(engine)


@pytest.mark.parametrize(
    ("urls", "own_links", "confirms"),
    [
        ([], [], False),
        (["bbc.com/1"], [], True),
        (["checks.example/1"], [], True),
        (["facts.portal.example/1"], [], True),
        (["portal.example/1"], [], False),
        (["both.example/1"], [], False),
        (["a.example", "b.example"], [], True),
        (["a.example/1", "news.a.example/2", "web.archive.org/web/2020/a.example/3", "a.test"], [], False),
        (["a.example", *NEVER_COUNT], [], False),
        (["a.example", "b.example"], ["www.b.example/post"], False),
        (["bbc.co.uk/1"], ["https://web.archive.org/web/2020/https://bbc.com/1"], False),
        (["bbc.com/1", "reuters.com/1"], ["https://bbc.com/1", "not a link"], True),
    ],
)
def test_can_confirm(ratings, urls, own_links, confirms):
    assert ratings.can_confirm(pages(*urls), own_links) is confirms


def test_a_trusted_document_confirms_unless_it_is_the_posts_own_source(ratings):
    assert ratings.can_confirm(pages("", trusted=True), ["not a link"])
    assert ratings.can_confirm(pages("docs.google.com/1", trusted=True), [])
    assert not ratings.can_confirm(pages("town.example/1", trusted=True), ["https://town.example/1"])


def test_a_copied_text_is_one_source(ratings):
    snippet = "The council voted on Monday to close the pool, a member of staff said"
    assert not ratings.can_confirm(pages("a.example", "b.example", snippet=snippet), [])


def test_repetition_order_and_discounted_sources_change_nothing(ratings):
    @given(st.lists(st.sampled_from(["a.example", "b.example", "bbc.com"]), max_size=3), st.data())
    def holds(urls, data):
        padded = data.draw(st.permutations([*urls, *urls, *NEVER_COUNT, "own.example"]))
        assert ratings.can_confirm(pages(*padded), ["own.example"]) == ratings.can_confirm(pages(*urls), [])

    holds()


def test_satire_sites_are_named_once(ratings):
    links = ["https://www.theonion.com/1", "theonion.com/2", "paper.example/news", "fake.example", "jokes.example"]
    assert ratings.satire_sites(links) == ["theonion.com", "jokes.example"]


@pytest.mark.parametrize(
    ("overrides", "url", "standing"),
    [
        ({"https://WWW.Fake.example/": "established"}, "news.fake.example/1", "established"),
        ({"bbc.com": "unknown"}, "bbc.com/1", "unknown"),
        ({"*.portal.example": "unreliable"}, "facts.portal.example", "unreliable"),
        ({"paper.example": "established"}, "paper.example/humour/1", "satire"),
        ({"x.com/council": "established"}, "x.com/Council/status/1", "established"),
        ({"a.example": "unreliable", "a.example/news": "established"}, "a.example/news/1", "established"),
    ],
)
async def test_overrides(engine, sync_lists, overrides, url, standing):
    await sync_lists()
    assert SourceRatings(engine, overrides).standing(url) == standing


@pytest.mark.parametrize(("overrides", "message"), [({"a b": "satire"}, "domain"), ({"a.example": "good"}, "one of")])
def test_a_bad_override_is_refused_with_advice(engine, overrides, message):
    with pytest.raises(ValueError, match=message):
        SourceRatings(engine, overrides)


async def test_a_later_sync_is_picked_up_and_outlasts_a_database_failure(engine, sync_lists):
    now = 0
    ratings = SourceRatings(engine, clock=lambda: now)
    assert ratings.standing("fake.example") == "unknown"
    await sync_lists()
    assert ratings.standing("fake.example") == "unknown"
    now += RELOAD_AFTER_S
    assert await asyncio.to_thread(ratings.standing, "fake.example") == "unreliable"
    SourceRating.__table__.drop(engine)
    now += RELOAD_AFTER_S
    assert ratings.standing("fake.example") == "unreliable"
