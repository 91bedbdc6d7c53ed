"""What a page gave, or why it gave nothing."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

MAX_ARTICLE_CHARS = 49_000  # With the headline, within the limit of a post.


@dataclass(frozen=True, slots=True)
class Page:
    url: str  # Where the redirects ended. Empty for a saved file.
    body: bytes
    charset: str | None = None


@dataclass(frozen=True, slots=True)
class Article:
    url: str  # Where the redirects ended.
    headline: str
    text: str  # A paragraph a line, without the headline.
    published: date | None = None
    description: str = ""  # What a link preview shows under the headline.
    reviewed_claims: tuple[str, ...] = ()  # From ClaimReview markup, which makes it a fact-check.
    is_cut: bool = False


class Obstacle(StrEnum):
    NOT_OPENED = auto()  # A private link, or an address that is not public.
    DEAD = auto()
    LOGIN = auto()  # Or a paywall.
    VIDEO = auto()
    NO_ARTICLE = auto()


class UnreadableError(Exception):
    """The page gave no article."""

    def __init__(self, obstacle: Obstacle, url: str = "") -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle
        self.url = url  # As far as the redirects led. Not in the message, as it may hold a token.
