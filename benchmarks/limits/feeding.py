"""The ways in which a file reaches the product. Each returns what the product said."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
from click.testing import CliRunner
from yarl import URL

from bot.cli.common import build_parts
from bot.cli.main import main
from bot.core.checker import CheckRequest, RefusedError
from retrieval.articles.pages import Pages, UnreadableError
from retrieval.library.syncing.sync import sync_library
from retrieval.search.provider import ProviderError, ask
from retrieval.search.searxng import SearXNG
from retrieval.search.web_search import DEADLINE_S
from tests.fakes.feeds import FeedSite, rss
from tests.fakes.review import Visitor

Feed = Callable[[Path], str]


def command(words: str) -> Feed:
    return lambda path: CliRunner().invoke(main, [*words.split(), str(path)], catch_exceptions=False).output


def as_album(count: int) -> Feed:
    async def send(picture: bytes) -> str:
        # Equal pictures would be read once.
        request = CheckRequest(text="", pictures=[picture + bytes(number) for number in range(count)])
        async with build_parts().desk() as desk:
            try:
                return (await desk.check(request)).model_dump_json()
            except RefusedError as refusal:
                return str(refusal)

    return lambda path: asyncio.run(send(path.read_bytes()))


def as_link(path: Path) -> str:
    async def read(url: str) -> str:
        async with Pages(also_reach=[("127.0.0.1", URL(url).port or 0)]) as pages:
            try:
                return f"is_cut={(await pages.read(url)).is_cut}"
            except UnreadableError as error:
                return error.obstacle

    with _serving(path) as (_, url):
        return asyncio.run(read(url))


def as_search_reply(path: Path) -> str:
    async def search(url: str) -> str:
        async with aiohttp.ClientSession() as session:
            try:
                return f"{len((await ask(SearXNG(url), session, 'pool', DEADLINE_S)).items)} results"
            except ProviderError as error:
                return str(error)

    with _serving(path, "/search?format=json&q=pool") as (site, _):
        return asyncio.run(search(site.url("")))


def as_claim_feed(path: Path) -> str:
    with _serving(path) as (_, url):
        return str(sync_library(build_parts().library, url, []))


def as_news_feed(path: Path) -> str:
    with _serving(path) as (_, url):
        return str(sync_library(build_parts().library, None, [url], page_pause_seconds=0))


def as_feed_page(path: Path) -> str:
    with _serving(path) as (site, url):
        return str(sync_library(build_parts().library, None, [site.serve("/rss", rss(url))]))


def as_console_form(path: Path) -> str:
    async def submit(text: str) -> str:
        parts = build_parts()
        async with Visitor(parts.settings, parts.engine) as visitor:
            await visitor.sign_in()
            return f"HTTP {(await visitor.submit('/reject', q=text)).status_code}"

    return asyncio.run(submit(path.read_text()))


@contextmanager
def _serving(path: Path, address: str = "/story") -> Iterator[tuple[FeedSite, str]]:
    """On loopback, with one layer of gzip declared for each .gz in the file's name."""
    layers = ", ".join(["gzip"] * path.suffixes.count(".gz"))
    headers = {"Content-Type": "text/html"} | ({"Content-Encoding": layers} if layers else {})
    with FeedSite() as site:
        yield site, site.serve(address, path.read_bytes(), headers=headers)
