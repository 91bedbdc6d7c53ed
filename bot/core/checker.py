"""The one interface between an adapter and a check. Requests and results are serialisable."""

from datetime import date
from enum import StrEnum
from typing import Protocol

from pydantic import BaseModel, ConfigDict, Field

from inference.labels import Stance, Verdict


class Platform(StrEnum):
    TELEGRAM = "telegram"
    DISCORD = "discord"
    CLI = "cli"


class Basis(StrEnum):
    CORRECTION = "correction"
    FACT_CHECK = "fact_check"
    EVIDENCE = "evidence"
    NONE = "none"


class Note(StrEnum):
    """Something that the member must know to read the verdict rightly."""

    SEARCH_DOWN = "search_down"
    SEARCH_PARTLY_DOWN = "search_partly_down"
    NOTHING_FOUND = "nothing_found"
    SEARCH_OFF = "search_off"
    LIBRARY_LOADING = "library_loading"
    SAME_CAPTION = "same_caption"
    CHECKERS_DISAGREE = "checkers_disagree"
    LOCAL_DANGER = "local_danger"
    TIED_TO_A_MOMENT = "tied_to_a_moment"
    MAY_HAVE_CHANGED = "may_have_changed"
    WEAK_SOURCES = "weak_sources"
    PARTLY_CHECKED = "partly_checked"
    OTHER_LANGUAGE = "other_language"
    TOO_LONG = "too_long"
    LINK_NOT_OPENED = "link_not_opened"


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True)


class GivenEvidence(_Message):
    title: str
    snippet: str | None = None
    url: str | None = None


class BatchLine(_Message):
    text: str
    headline: str | None = None
    evidence: list[GivenEvidence] | None = None  # Examined as given: no recall, search or source rules.


class CheckRequest(BatchLine):
    links: list[str] = Field(default_factory=list)  # Those hidden behind text, and a forward's own source.
    platform: Platform = Platform.CLI

    @property
    def post(self) -> str:
        return f"{self.headline}\n{self.text}" if self.headline else self.text


class Link(_Message):
    title: str
    url: str


class Examined(Link):
    stance: Stance
    site: str = ""
    published: date | None = None
    snippet: str = ""
    storable: bool = Field(default=True, exclude=True)


class CitedFactCheck(Link):
    publisher: str
    rating: str
    claim: str
    published: date | None = None
    is_summary: bool = False


class CheckResult(_Message):
    verdict: Verdict
    basis: Basis = Basis.NONE
    confidence: float = 0.0
    claims: list[str] = Field(default_factory=list)
    examined: list[Examined] = Field(default_factory=list)
    available: int = 0
    related: list[Link] = Field(default_factory=list)
    claim_verdicts: list[Verdict] = Field(default_factory=list)  # One for each of `claims`.
    about: str = ""  # The one of `claims` that `examined` and `fact_checks` belong to.
    fact_checks: list[CitedFactCheck] = Field(default_factory=list)
    satire_sites: list[str] = Field(default_factory=list)
    notes: list[Note] = Field(default_factory=list)
    id: str = ""  # 32 hexadecimal digits once the check is stored.


class RefusedError(ValueError):
    """The post is past a limit. The message is for the member."""


class Checker(Protocol):
    async def check(self, request: CheckRequest) -> CheckResult:
        """Never blocks the event loop. Raises `RefusedError` past a limit."""
        ...


class Votes(Protocol):
    async def cast(self, check_id: str, platform: Platform, member_id: int, *, helpful: bool) -> bool:
        """Keeps one vote for each member and check, the latest. False if the check is unknown."""
        ...
