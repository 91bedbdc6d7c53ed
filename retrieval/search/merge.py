"""Several ranked lists of evidence become one queue."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain, zip_longest

from retrieval.records import Evidence
from retrieval.sources.addresses import address_of, page_of, site_of
from retrieval.sources.standing import Standing, look_up, shipped_standings

MAX_PER_SITE = 3

_TITLE_AND_OUTLET = re.compile(r"(.+) [-|–—·] (.+)")


def merge(*queues: Sequence[Evidence], limit: int | None = None, per_site: int = MAX_PER_SITE) -> list[Evidence]:
    """Takes each queue's first item, then each one's second, and so on, leaving out duplicates and a site's excess."""
    in_turns = [item for item in chain.from_iterable(zip_longest(*queues)) if item is not None]
    taken: Counter[str] = Counter()
    merged = []
    for item in _without_duplicates(in_turns):
        site = site_of(item.url)
        taken[site] += 1
        if not site or taken[site] <= per_site:
            merged.append(item)
    return merged[:limit]


def _without_duplicates(items: Sequence[Evidence]) -> list[Evidence]:
    """The best copy takes the place of the first, so that a content farm cannot displace the agency it copied."""
    kept_for: dict[Hashable, int] = {}
    places: dict[int, int] = {}
    for index in sorted(range(len(items)), key=lambda index: _merit(items[index]), reverse=True):
        identities = _identities(items[index])
        kept = next((kept_for[identity] for identity in identities if identity in kept_for), index)
        places[kept] = min(places.get(kept, index), index)
        if kept == index:
            kept_for.update(dict.fromkeys(identities, index))
    return [items[index] for index in sorted(places, key=places.__getitem__)]


def _merit(item: Evidence) -> tuple[bool, ...]:
    standing = look_up(address_of(item.url), shipped_standings())
    return item.trusted, standing is Standing.ESTABLISHED, standing.counts, bool(item.snippet)


def _identities(item: Evidence) -> list[Hashable]:
    identities: list[Hashable] = [page_of(item.url)] if site_of(item.url) else []
    title = _words(_without_outlet(item))
    return [*identities, title] if title else identities


def _without_outlet(item: Evidence) -> str:
    """Drops an ending such as " - BBC News" only when it names the site: another ending may be the verdict."""
    owner = address_of(item.url).owner.replace("-", "")
    if match := _TITLE_AND_OUTLET.fullmatch(item.title):
        ending = "".join(word for word in _words(match[2]) if word not in ("the", "com"))
        if owner and owner.removeprefix("the") in (ending, ending.removesuffix("news")):
            return match[1]
    return item.title


def _words(title: str) -> tuple[str, ...]:
    folded = unicodedata.normalize("NFKC", title).casefold()
    return tuple("".join(" " if unicodedata.category(char).startswith("P") else char for char in folded).split())
