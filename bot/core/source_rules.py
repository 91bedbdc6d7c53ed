"""What the sources of one post's evidence are allowed to decide."""

from collections.abc import Sequence
from dataclasses import dataclass

from retrieval.records import Evidence
from retrieval.sources.ratings import SourceRatings


@dataclass(frozen=True)
class SourceRules:
    ratings: SourceRatings
    own_links: Sequence[str]

    def credible_first(self, items: Sequence[Evidence]) -> list[Evidence]:
        """Social media, satire and known fakes go last, so that they cannot end the reading before the rest."""
        return sorted(items, key=lambda item: not self._counts(item))

    def can_confirm(self, supporting: Sequence[Evidence]) -> bool:
        return self.ratings.can_confirm(supporting, self.own_links)

    def can_refute(self, disputing: Sequence[Evidence]) -> bool:
        return any(map(self._counts, disputing))

    def _counts(self, item: Evidence) -> bool:
        return item.trusted or self.ratings.standing(item.url).counts
