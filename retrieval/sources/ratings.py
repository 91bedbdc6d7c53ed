"""The standing of a source, and the rule for which sources can make a claim true."""

import logging
import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, select

from retrieval.records import Evidence
from retrieval.sources.addresses import address_of, site_of
from retrieval.sources.standing import Standing, look_up, shipped_standings
from retrieval.sources.tables import SourceRating

RELOAD_AFTER_S = 60
MIN_COPIED_WORDS = 12  # Shorter snippets can agree word for word by chance.

logger = logging.getLogger(__name__)


class SourceRatings:
    """Safe to share between threads. Answers from memory, but one call a minute reads the table again."""

    def __init__(
        self,
        engine: Engine,
        overrides: Mapping[str, str] | None = None,
        *,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`overrides` maps a domain, perhaps with a path, to a standing. Raises `ValueError` for a bad one."""
        self._engine = engine
        self._clock = clock
        self._overrides = dict(_override(domain, standing) for domain, standing in (overrides or {}).items())
        self._standings = {**shipped_standings(), **self._overrides}
        self._reload_at = -math.inf
        self._reloading = threading.Lock()

    def standing(self, url: str) -> Standing:
        address = address_of(url)
        # Distrust covers a whole site, while trust yields to a narrower entry such as its humour section.
        overridden = look_up(address, self._overrides)
        return look_up(address, self._current_standings()) if overridden.counts else overridden

    def can_confirm(self, supporting: Sequence[Evidence], own_links: Sequence[str] = ()) -> bool:
        """Whether these items may make the post true: one established or trusted source, or two independent sites."""
        own_sources = {address_of(link).owner for link in own_links} - {""}
        others = [item for item in supporting if address_of(item.url).owner not in own_sources]
        if any(item.trusted or self.standing(item.url) is Standing.ESTABLISHED for item in others):
            return True
        unrated = [item for item in others if site_of(item.url) and self.standing(item.url).counts]
        return any(_are_independent(first, second) for first, second in combinations(unrated, 2))

    def satire_sites(self, links: Sequence[str]) -> list[str]:
        """The hosts of the links that lead to satire, each once, in order."""
        return list(dict.fromkeys(address_of(link).host for link in links if self.standing(link) is Standing.SATIRE))

    def _current_standings(self) -> Mapping[str, Standing]:
        with self._reloading:
            if self._clock() >= self._reload_at:
                self._reload_at = self._clock() + RELOAD_AFTER_S
                try:
                    self._standings = {**self._downloaded(), **shipped_standings(), **self._overrides}
                except SQLAlchemyError as error:
                    logger.warning("Source ratings were not reloaded (%s); using the last ones", type(error).__name__)
            return self._standings

    def _downloaded(self) -> dict[str, Standing]:
        with Session(self._engine) as session:
            rows = session.exec(select(SourceRating.entry, SourceRating.standing)).all()
        # Where the two lists disagree, the warning stands.
        rows = sorted(rows, key=lambda row: row[1] != Standing.ESTABLISHED)
        return {entry: Standing(standing) for entry, standing in rows}


def _override(domain: str, standing: str) -> tuple[str, Standing]:
    entry = address_of(domain.removeprefix("*.")).entry
    if not entry:
        raise ValueError(f"{domain!r} is not a domain. Write it like news.example or news.example/opinion.")
    if standing not in list(Standing):
        raise ValueError(f"{standing!r} is not a standing. Give {domain} one of: {', '.join(Standing)}.")
    return entry, Standing(standing)


def _are_independent(first: Evidence, second: Evidence) -> bool:
    words = first.snippet.casefold().split()
    is_copy = len(words) >= MIN_COPIED_WORDS and words == second.snippet.casefold().split()
    return not is_copy and address_of(first.url).owner != address_of(second.url).owner
