"""What retrieval hands out: evidence items and published fact-checks."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Evidence:
    """One search result. Every field is plain text from outside."""

    title: str
    snippet: str = ""
    url: str = ""
    published: date | None = None
    provider: str = ""
    storable: bool = True  # False where the provider's terms forbid keeping its results.
    trusted: bool = False  # A document that the operator added to the library.


@dataclass(frozen=True, slots=True)
class FactCheck:
    url: str
    claim: str
    publisher: str
    rating: str = ""  # In the publisher's own words; empty when unrated.
    title: str = ""
    description: str = ""
    published: date | None = None
    claimant: str = ""
    is_summary: bool = False  # `claim` is our restatement, from the starter library.
