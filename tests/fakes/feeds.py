"""A fact-checker's site on loopback: a ClaimReview feed, RSS and Atom, and pages with JSON-LD."""

import hashlib
import json
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape


@dataclass
class Resource:
    body: bytes = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    cut_after: int | None = None  # Hang up after this many bytes, having promised them all.
    on_request: Callable[[], object] | None = None


class FeedSite:
    """Answers conditional requests by ETag, or by Last-Modified where a resource has that header."""

    def __init__(self):
        self.resources: dict[str, Resource] = {}
        self.requests: list[tuple[str, int]] = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.01,))

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def url(self, path):
        return f"http://127.0.0.1:{self._server.server_port}{path}"

    def serve(self, path, body="", **options):
        self.resources[path] = Resource(body.encode() if isinstance(body, str) else body, **options)
        return self.url(path)

    def redirect(self, path, target):
        return self.serve(path, status=302, headers={"Location": target})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        resource = site.resources.get(self.path, Resource(status=404))
        if resource.on_request:
            resource.on_request()
        headers = dict(resource.headers)
        if "Last-Modified" in headers:
            is_unchanged = self.headers["If-Modified-Since"] == headers["Last-Modified"]
        else:
            headers["ETag"] = f'"{hashlib.sha256(resource.body).hexdigest()}"'
            is_unchanged = self.headers["If-None-Match"] == headers["ETag"]
        status, body = (304, b"") if is_unchanged and resource.status == 200 else (resource.status, resource.body)
        site.requests.append((self.path, status))
        with suppress(ConnectionError):  # A client that has had enough hangs up.
            self.send_response(status)
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body[: resource.cut_after])

    def log_message(self, *_):
        pass


def claim_review(url, claim, rating="False", **more):
    return {
        "@type": "ClaimReview",
        "url": url,
        "claimReviewed": claim,
        "author": {"@type": "Organization", "name": "Checks"},
        "reviewRating": {"alternateName": rating},
        **more,
    }


def data_feed(*reviews):
    return json.dumps({"@type": "DataFeed", "dataFeedElement": [{"item": [review]} for review in reviews]})


def page(*json_ld):
    scripts = "".join(f'<script type="application/ld+json">{json.dumps(data)}</script>' for data in json_ld)
    return f"<!doctype html><html><head>{scripts}</head><body>An article.</body></html>"


def rss(*links, headline="A headline"):
    items = "".join(f"<item><title>{escape(headline)}</title><link>{escape(link)}</link></item>" for link in links)
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Checks</title>{items}</channel></rss>'


def atom(*links, updated="2024-05-01T00:00:00Z"):
    entries = "".join(f'<entry><link href="{escape(link)}"/><updated>{updated}</updated></entry>' for link in links)
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><title>Checks</title>{entries}</feed>'
