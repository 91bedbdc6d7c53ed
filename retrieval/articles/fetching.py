"""One page's bytes, by way of its redirects."""

import html
import re

import aiohttp
from yarl import URL

from retrieval.articles.article import Obstacle, Page, UnreadableError
from retrieval.articles.guard import ForbiddenAddressError
from retrieval.articles.links import is_home_page, obstacle_in, unwrapped, without_tracking
from retrieval.sources.download import TooLargeError, read_capped

MAX_PAGE_BYTES = 5_000_000  # After decompression.
MAX_REDIRECTS = 5
MAX_REFRESH_PAGE_BYTES = 2000  # A longer page that refreshes is an article that reloads itself.

_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_OF_STATUS = dict.fromkeys((401, 402), Obstacle.LOGIN) | dict.fromkeys((403, 406, 429, 451), Obstacle.NO_ARTICLE)
_HTML = frozenset({"text/html", "application/xhtml+xml", "application/octet-stream"})  # The last stands for none given.
_REFRESH = re.compile(rb"""<meta[^>]{0,99}content=["']\d; ?url='?([^"'>]+)""", re.I)


class Fetch:
    def __init__(self, session: aiohttp.ClientSession, link: str) -> None:
        self._session = session
        self.link = link  # As far as the redirects have led.

    async def page(self) -> Page:
        is_to_a_page = not is_home_page(self.link)
        for _ in range(MAX_REDIRECTS + 1):
            self.link = unwrapped(self.link)
            try:
                page = await self._step()
            except aiohttp.ClientConnectorError as error:
                is_forbidden = isinstance(error.os_error, ForbiddenAddressError)
                raise UnreadableError(Obstacle.NOT_OPENED if is_forbidden else Obstacle.DEAD) from None
            except ValueError, IndexError:
                raise UnreadableError(Obstacle.NOT_OPENED) from None
            except aiohttp.ClientError, OSError:
                raise UnreadableError(Obstacle.DEAD) from None
            except TooLargeError:
                raise UnreadableError(Obstacle.NO_ARTICLE) from None
            if page and is_home_page(page.url):
                # Sites send a dead link to their front page.
                raise UnreadableError(Obstacle.DEAD if is_to_a_page else Obstacle.NO_ARTICLE)
            if page:
                return page
        raise UnreadableError(Obstacle.DEAD)

    async def _step(self) -> Page | None:
        """None after a redirect."""
        url = URL(self.link.replace("\\", "/"))
        if url.scheme not in ("http", "https") or "@" in url.raw_authority:
            raise UnreadableError(Obstacle.NOT_OPENED)
        if obstacle := obstacle_in(self.link):
            raise UnreadableError(obstacle)
        async with self._session.get(without_tracking(url), allow_redirects=False) as response:
            if response.status in _REDIRECTS and "Location" in response.headers:
                self.link = str(url.join(URL(response.headers["Location"])))
                return None
            if response.status != 200:
                raise UnreadableError(_OF_STATUS.get(response.status, Obstacle.DEAD))
            if response.content_type not in _HTML:
                is_video = response.content_type.startswith("video/")
                raise UnreadableError(Obstacle.VIDEO if is_video else Obstacle.NO_ARTICLE)
            body = await read_capped(response, MAX_PAGE_BYTES)
        if len(body) <= MAX_REFRESH_PAGE_BYTES and (refresh := _REFRESH.search(body)):
            self.link = str(url.join(URL(html.unescape(refresh[1].decode()))))
            return None
        return Page(self.link, body, response.charset)
