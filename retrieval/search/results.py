"""A provider's raw fields, made safe to show and to store."""

import html
import re
import textwrap
from collections.abc import Iterable
from datetime import date

from retrieval.records import Evidence
from retrieval.search.provider import RESULTS_PER_PROVIDER, Found, Provider
from retrieval.sources.addresses import MAX_URL_CHARS, site_of

MAX_TITLE_CHARS = 300
MAX_SNIPPET_CHARS = 1000

_BREAK_TAG = re.compile(r"</?(?:br|p|div|li)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-z][a-z0-9]*(?:\s[^<>=]*=[^<>]*)?\s*/?>", re.I)  # Spares "x<y and y>z".
# Controls, direction overrides and lone surrogates. The joiners stay, as Persian and Hindi spell with them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")

RawResult = tuple[str, str | None, str, str | None]  # Title, snippet, URL, ISO date.


def plain_text(markup: str | None, max_chars: int = MAX_SNIPPET_CHARS) -> str:
    # Cutting first bounds the work on a huge field, and leaves room for the tags that will go.
    text = _TAG.sub("", _BREAK_TAG.sub(" ", (markup or "")[: 4 * max_chars]))
    text = " ".join(_INVISIBLE.sub("", html.unescape(text)).split())
    return text if len(text) <= max_chars else textwrap.wrap(text, max_chars - 1)[0] + "…"


def is_web_link(url: str) -> bool:
    is_well_formed = len(url) <= MAX_URL_CHARS and url.isprintable() and " " not in url
    return is_well_formed and url.lower().startswith(("http://", "https://")) and bool(site_of(url))


def day_of(timestamp: str | None) -> date | None:
    try:
        return date.fromisoformat((timestamp or "")[:10])
    except ValueError:
        return None


def found_by(provider: Provider, results: Iterable[RawResult]) -> Found:
    """Leaves out results that cannot be cited, for want of a title or a web link."""
    items = []
    for raw_title, snippet, raw_url, published in results:
        title, url = plain_text(raw_title, MAX_TITLE_CHARS), raw_url.strip().replace(" ", "%20")
        if title and is_web_link(url):
            items.append(Evidence(title, plain_text(snippet), url, day_of(published), provider.name, provider.storable))
        if len(items) == RESULTS_PER_PROVIDER:
            break
    return Found(tuple(items))
