"""Every address here is loopback or known only to the fake resolver, so a broken guard would reach nothing else."""

import gzip
from datetime import date

import pytest

from retrieval.articles.article import Obstacle, UnreadableError
from retrieval.articles.fetching import MAX_PAGE_BYTES, MAX_REDIRECTS
from retrieval.articles.pages import Pages
from tests.fakes.site import Site, article_page

STORY = (
    "Eastwick's council voted on Tuesday to keep the town's swimming pool open for five more years.",
    "The decision follows a petition that 4,000 residents signed in 1998 and again this spring.",
)


async def obstacle_of(pages, url):
    with pytest.raises(UnreadableError) as caught:
        await pages.read(url)
    return caught.value.obstacle


@pytest.fixture
async def inner():
    """A server that the guard does not allow, as an operator's own would be."""
    async with Site() as inner:
        yield inner
    assert inner.requests == []


async def test_an_article_is_read_through_redirects_without_cookies_trackers_or_proxy(site, pages, inner, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{inner.port}")
    story = site.article("http://news.example/pool", "Pool stays open", *STORY, published="2026-03-04")
    site.serve("http://news.example/go", '<meta http-equiv="refresh" content="0;URL=/pool?utm_source=x&amp;fbclid=1">')
    short = site.serve("http://news.example/s", status=301, headers={"Location": "/go", "Set-Cookie": "who=1"})

    article = await pages.read(short)

    assert (article.headline, article.text, article.published) == (
        "Pool stays open",
        "\n".join(STORY),
        date(2026, 3, 4),
    )
    assert site.opened[-1] == story
    assert not any("Cookie" in request.headers for request in site.requests)


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "[::ffff:127.0.0.1]", "①②⑦.0.0.1"]
)
async def test_no_spelling_of_loopback_is_reached_directly_or_by_redirect(site, pages, inner, host):
    target = f"http://{host}:{inner.port}/admin"
    assert await obstacle_of(pages, target) in (Obstacle.NOT_OPENED, Obstacle.DEAD)
    await obstacle_of(pages, site.redirect("http://news.example/go", target))


async def test_a_name_is_judged_by_the_addresses_behind_it(site, pages, inner):
    site.resolver.ports["inner.example"] = [inner.port]
    assert await obstacle_of(pages, "http://inner.example/admin") is Obstacle.NOT_OPENED

    mixed = site.serve("http://mixed.example/story", status=401)
    site.resolver.ports["mixed.example"] = [inner.port, site.port]
    assert await obstacle_of(pages, mixed) is Obstacle.LOGIN


async def test_loopback_is_closed_by_default(inner):
    url = inner.serve("http://news.example/story")
    async with Pages(resolver=inner.resolver) as pages:
        assert await obstacle_of(pages, url) is Obstacle.NOT_OPENED


@pytest.mark.parametrize(
    "target",
    [
        "http://shop.example/reset?token=abc",
        "http://me:secret@shop.example/reset-notes",
        "http://discord.gg/abc",
        "ftp://shop.example/story",
        "http://[shop.example/story",
    ],
)
async def test_private_links_stay_shut_after_a_redirect_too(site, pages, target):
    site.serve("http://shop.example/")
    site.serve("http://discord.gg/")
    short = site.redirect("http://short.example/abc", target)
    assert await obstacle_of(pages, target) is Obstacle.NOT_OPENED
    assert await obstacle_of(pages, short) is Obstacle.NOT_OPENED
    assert site.opened == [short]


@pytest.mark.parametrize(
    ("answer", "obstacle"),
    [
        ({"status": 404, "body": article_page("Pool stays open", *STORY)}, Obstacle.DEAD),
        ({"status": 402}, Obstacle.LOGIN),
        ({"status": 403}, Obstacle.NO_ARTICLE),
        ({"status": 302, "headers": {"Location": "/"}}, Obstacle.DEAD),
        ({"status": 302, "headers": {"Location": "/account/login?next=/story"}}, Obstacle.LOGIN),
        ({"headers": {"Content-Type": "video/mp4"}}, Obstacle.VIDEO),
        ({"headers": {"Content-Type": "application/pdf"}}, Obstacle.NO_ARTICLE),
        ({"headers": {"Content-Encoding": "gzip"}, "body": "not packed"}, Obstacle.DEAD),
        (
            {"headers": {"Content-Encoding": "gzip"}, "body": gzip.compress(b" " * (MAX_PAGE_BYTES + 1))},
            Obstacle.NO_ARTICLE,
        ),
    ],
)
async def test_what_is_no_article_says_why(site, pages, answer, obstacle):
    site.article("http://news.example/", "Eastwick News", *STORY)
    assert await obstacle_of(pages, site.serve("http://news.example/story", **answer)) is obstacle


async def test_redirects_and_time_are_capped(site):
    async with site.pages() as pages:
        assert await obstacle_of(pages, site.redirect("http://news.example/loop", "/loop")) is Obstacle.DEAD
    assert len(site.opened) == MAX_REDIRECTS + 1
    async with site.pages(fetch_s=0.05) as pages:
        assert await obstacle_of(pages, site.serve("http://news.example/slow", status=401, delay_s=5)) is Obstacle.DEAD


async def test_a_page_that_traps_the_parser_is_given_up_and_the_next_is_read(site):
    trap = "<html><body><p " + " ".join(f"a{number}=1" for number in range(400_000)) + ">Hello</p></body></html>"
    async with site.pages(extraction_s=2) as pages:
        assert await obstacle_of(pages, site.serve("http://news.example/trap", trap)) is Obstacle.NO_ARTICLE
        assert (await pages.read(site.article("http://news.example/pool", "Pool stays open", *STORY))).text
