"""The web on loopback: one server for any number of made-up hosts, and a resolver that knows only those.

async with Site() as site, site.pages() as pages:
    url = site.article("http://news.example/pool", "Pool stays open", "First paragraph.", "Second.")
    await pages.read(url)
"""

import asyncio
import socket
from html import escape

from aiohttp import web
from aiohttp.abc import AbstractResolver
from aiohttp.test_utils import RawTestServer
from yarl import URL

from retrieval.articles.pages import Pages

LOOPBACK = "127.0.0.1"


class Resolver(AbstractResolver):
    """Looks nothing up. It answers with loopback and the ports in `ports`, whatever port was asked for."""

    def __init__(self):
        self.ports: dict[str, list[int]] = {}

    async def resolve(self, host, port=0, family=socket.AF_INET):
        if host not in self.ports:
            raise OSError(f"{host} is not a host of the fake site")
        answer = {"hostname": host, "host": LOOPBACK, "family": socket.AF_INET, "proto": 0, "flags": 0}
        return [answer | {"port": each} for each in self.ports[host]]

    async def close(self):
        pass


class Site:
    """Speaks plain HTTP, so its addresses begin with http://."""

    def __init__(self):
        self.resolver = Resolver()
        self.requests: list[web.BaseRequest] = []
        self._answers = {}

    async def __aenter__(self):
        self._server = RawTestServer(self._answer, host=LOOPBACK)
        await self._server.start_server()
        self.port = self._server.port
        return self

    async def __aexit__(self, *_):
        await self._server.close()

    @property
    def opened(self):
        return [str(request.url) for request in self.requests]

    def pages(self, **options):
        return Pages(also_reach=[(LOOPBACK, self.port)], resolver=self.resolver, **options)

    def serve(self, url, body="", status=200, headers=None, delay_s=0):
        self.resolver.ports[URL(url).raw_host] = [self.port]
        body = body.encode() if isinstance(body, str) else body
        self._answers[_key(URL(url))] = (body, status, {"Content-Type": "text/html", **(headers or {})}, delay_s)
        return url

    def article(self, url, headline, *paragraphs, published=None, head=""):
        """A page with less than about 100 characters of sentences is not taken for an article."""
        return self.serve(url, article_page(headline, *paragraphs, published=published, head=head))

    def redirect(self, url, target):
        return self.serve(url, status=302, headers={"Location": target})

    async def _answer(self, request):
        self.requests.append(request)
        body, status, headers, delay_s = self._answers.get(_key(request.url), (b"", 404, {}, 0))
        await asyncio.sleep(delay_s)
        return web.Response(body=body, status=status, headers=headers)


def article_page(headline, *paragraphs, published=None, head=""):
    dated = f'<meta property="article:published_time" content="{published}">' if published else ""
    return f"""<!doctype html><html><head><title>{escape(headline)}</title>{dated}{head}</head><body>
        <nav><a href="/">Home</a> <a href="/sport">Sport</a> <a href="/login">Sign in</a></nav>
        <article><h1>{escape(headline)}</h1>{"".join(f"<p>{escape(each)}</p>" for each in paragraphs)}</article>
        <footer><p>We use cookies to improve this site. All rights reserved.</p></footer></body></html>"""


def _key(url):
    return url.raw_host, url.path
