"""An address in, an article out."""

from dataclasses import dataclass
from datetime import date
from typing import Self


@dataclass(frozen=True, slots=True)
class Article:
    url: str  # Where the redirects ended.
    headline: str
    text: str
    published: date | None = None


class UnreadableError(Exception):
    """The page gave no article."""


class Pages:
    """Use as an async context manager, from one event loop."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None: ...

    async def read(self, url: str) -> Article:
        """Returns or raises `UnreadableError` within a few seconds."""
        raise UnreadableError
