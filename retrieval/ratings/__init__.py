"""Publishers' ratings, in their own words and languages, as our verdicts."""

from retrieval.ratings.reading import verdict_of

__all__ = ["verdict_of"]
