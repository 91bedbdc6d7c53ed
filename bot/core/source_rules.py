"""What the sources of one post's evidence are allowed to decide."""

from collections.abc import Sequence
from dataclasses import dataclass

from retrieval.records import Evidence
from retrieval.sources.addresses import address_of
from retrieval.sources.ratings import SourceRatings
from retrieval.sources.standing import Standing


@dataclass(frozen=True)
class SourceRules:
    ratings: SourceRatings
    own_links: Sequence[str]

    def credible_first(self, items: Sequence[Evidence]) -> list[Evidence]:
        """Social media, satire and known fakes go last, so that they cannot end the reading before the rest."""
        return sorted(items, key=lambda item: not self._counts(item))

    def worth_reading(self, items: Sequence[Evidence]) -> list[Evidence]:
        """Credible web pages, established ones first: one for each outlet, and none from the post's own."""
        taken = {"", *(address_of(link).owner for link in self.own_links)}
        pages = []
        for item in sorted(items, key=lambda item: self.ratings.standing(item.url) is not Standing.ESTABLISHED):
            if (owner := address_of(item.url).owner) not in taken and not item.trusted and self._counts(item):
                taken.add(owner)
                pages.append(item)
        return pages

    def can_confirm(self, supporting: Sequence[Evidence]) -> bool:
        return self.ratings.can_confirm(supporting, self.own_links)

    def can_refute(self, disputing: Sequence[Evidence]) -> bool:
        return any(map(self._counts, disputing))

    def _counts(self, item: Evidence) -> bool:
        return item.trusted or self.ratings.standing(item.url).counts
