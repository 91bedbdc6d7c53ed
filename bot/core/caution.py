"""Whether a post reads like a scam, and where its links really lead."""

from collections.abc import Sequence
from dataclasses import dataclass

from retrieval.posts.cleaning import sites_named_in
from retrieval.posts.scams import is_disguised, reads_like_a_scam, real_sites
from retrieval.sources.ratings import SourceRatings
from retrieval.sources.standing import Standing

MAX_SUSPECT_SITES = 3


@dataclass(frozen=True)
class Caution:
    sites: Sequence[str]


def caution_for(text: str, links: Sequence[str], sources: SourceRatings, *, is_page: bool = False) -> Caution | None:
    """A scam may link to a real ministry as well, for cover. Only the other sites are named.

    With `is_page`, the text is that of the linked page itself.
    """
    unknown = [link for link in links if sources.standing(link) is not Standing.ESTABLISHED]
    named = [site for site in sites_named_in(text) if sources.standing(site) is not Standing.ESTABLISHED]
    if is_page and not unknown:
        return None
    has_unknown_link = bool(unknown or named) and not is_page
    if not (any(map(is_disguised, unknown)) or reads_like_a_scam(text, has_unknown_link=has_unknown_link)):
        return None
    return Caution(real_sites(unknown or named)[:MAX_SUSPECT_SITES])
