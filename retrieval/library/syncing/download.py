"""Downloads that stay on one site, within limits of size and time."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus

import httpx

from retrieval.library.report import LibraryError
from retrieval.library.tables import VisitRow

MAX_REDIRECTS = 5
SILENCE_SECONDS = 15


class StoppedError(Exception):
    """The caller asked for the sync to end."""


class UnavailableError(LibraryError):
    """Asking again would give the same answer."""


@dataclass(frozen=True)
class Limits:
    megabytes: float
    seconds: float


@dataclass(frozen=True)
class Download:
    url: str  # After redirects.
    is_unchanged: bool
    etag: str
    last_modified: str
    encoding: str
    chunks: Iterator[bytes]


def is_same_site(url: str, site_url: str) -> bool:
    """The same host, with or without www, and the same port. Default ports count as one, to allow a move to HTTPS."""
    try:
        first, second = ((part.host.removeprefix("www."), part.port) for part in map(httpx.URL, (url, site_url)))
    except httpx.InvalidURL, UnicodeError:
        return False
    return first == second and httpx.URL(url).scheme in ("http", "https")


class Downloader:
    def __init__(self, client: httpx.Client, stop: threading.Event) -> None:
        self._client = client
        self._stop = stop

    def pause(self, seconds: float = 0) -> None:
        """Raises StoppedError as soon as the sync is to end."""
        if self._stop.wait(seconds):
            raise StoppedError

    @contextmanager
    def open(self, url: str, site_url: str, limits: Limits, previous: VisitRow | None = None) -> Iterator[Download]:
        """With `previous`, the server is asked to send nothing if nothing has changed."""
        deadline = time.monotonic() + limits.seconds
        conditions = {"If-None-Match": previous.etag, "If-Modified-Since": previous.last_modified} if previous else {}
        headers = {name.encode(): value.encode() for name, value in conditions.items() if value}
        headers[b"Accept-Encoding"] = b"gzip, deflate"
        timeout = min(SILENCE_SECONDS, limits.seconds)
        try:
            for _ in range(MAX_REDIRECTS + 1):
                self._check_time(deadline, limits)
                if not is_same_site(url, site_url):
                    raise UnavailableError("it leads away from the feed's own site")
                with self._client.stream("GET", url, headers=headers, timeout=timeout) as response:
                    if response.next_request is None:
                        yield self._download(response, limits, deadline)
                        return
                    url = str(response.next_request.url)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise LibraryError(f"the download failed ({type(error).__name__}: {error})") from error
        raise UnavailableError("it redirects too many times")

    def _download(self, response: httpx.Response, limits: Limits, deadline: float) -> Download:
        if response.status_code not in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
            is_gone = response.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
            raise (UnavailableError if is_gone else LibraryError)(f"the server answered {response.status_code}")
        # httpx unpacks a whole chunk at once. One layer of gzip makes it a thousand times as large, and two a million.
        if response.headers.get("Content-Encoding", "").lower() not in ("", "identity", "gzip", "deflate"):
            raise UnavailableError("it is compressed in a way that was not asked for")
        return Download(
            url=str(response.url),
            is_unchanged=response.status_code == HTTPStatus.NOT_MODIFIED,
            etag=response.headers.get("ETag", ""),
            last_modified=response.headers.get("Last-Modified", ""),
            encoding=response.encoding or "utf-8",
            chunks=self._chunks(response, limits, deadline),
        )

    def _chunks(self, response: httpx.Response, limits: Limits, deadline: float) -> Iterator[bytes]:
        size = 0
        for chunk in response.iter_bytes():
            self._check_time(deadline, limits)
            size += len(chunk)
            if size > limits.megabytes * 10**6:
                raise UnavailableError(f"it is larger than {limits.megabytes:g} MB")
            yield chunk

    def _check_time(self, deadline: float, limits: Limits) -> None:
        self.pause()
        if time.monotonic() > deadline:
            raise LibraryError(f"it took more than {limits.seconds:g} seconds")
