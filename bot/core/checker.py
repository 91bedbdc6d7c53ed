"""The one interface between an adapter and a check. Requests and results are serialisable."""

import hashlib
import unicodedata
import uuid
from datetime import date
from enum import StrEnum, auto
from typing import Any, Protocol

import regex
from pydantic import BaseModel, ConfigDict, Field

from bot.core.language import say
from bot.core.notes import Note
from inference.labels import Stance, Verdict

MAX_PICTURES = 10
MAX_PICTURE_BYTES = 10_000_000

_KEPT_IN_A_KEY = regex.compile(r"(?:(?<!\w)-)?\p{N}+(?:[.,]\p{N}+)*%?|[\p{L}\p{M}]+|[\p{Sc}\p{Sm}]")


class Platform(StrEnum):
    TELEGRAM = auto()
    DISCORD = auto()
    CLI = auto()
    WEB = auto()


class Basis(StrEnum):
    CORRECTION = auto()
    FACT_CHECK = auto()
    EVIDENCE = auto()
    NONE = auto()


class Occasion(StrEnum):
    """Somebody is waiting for the first. The others give way to it."""

    ASKED = auto()
    AUTO = auto()
    FOLLOW_UP = auto()  # An earlier post again, for a new reply to it.
    WATCH = auto()  # An earlier post again, only to see whether a fact-check has appeared. Not stored.


class Search(StrEnum):
    """Whether the post's own words may go to search providers. A linked article's are public, and always may."""

    ALLOWED = auto()
    UNLESS_PERSONAL = auto()
    NEVER = auto()


def new_id() -> str:
    return uuid.uuid4().hex


def key_of(text: str) -> str:
    """The same for a claim however it is cased or punctuated. Accents, signs and marks inside numbers count."""
    words = _KEPT_IN_A_KEY.findall(unicodedata.normalize("NFC", text.casefold()))
    return hashlib.blake2b(" ".join(words).encode(errors="replace"), digest_size=16).hexdigest()


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class GivenEvidence(Record):
    title: str
    snippet: str | None = None
    url: str | None = None


class BatchLine(Record):
    text: str
    headline: str | None = None
    evidence: list[GivenEvidence] | None = None  # Examined as given: no recall, search or source rules.


class CheckRequest(BatchLine):
    links: list[str] = Field(default_factory=list)  # Those hidden behind text.
    source: str = ""  # The address of a forward's original. It is not opened, and cannot confirm the post.
    pictures: list[bytes] = Field(default_factory=list, repr=False)
    search: Search = Search.ALLOWED
    occasion: Occasion = Occasion.ASKED
    id: str = Field(default_factory=new_id)  # Of the check, in the logs and the database.
    language: str = ""  # The one to answer in. Empty for the post's own.
    platform: Platform = Platform.CLI
    chat_id: int = 0
    member_id: int = 0
    is_private: bool = False

    @property
    def post(self) -> str:
        return f"{self.headline}\n{self.text}" if self.headline else self.text


class Link(Record):
    title: str
    url: str


class Examined(Link):
    stance: Stance
    site: str = ""
    published: date | None = None
    snippet: str = ""
    confidence: float | None = None  # The assessor's, after this item.
    storable: bool = True


class CitedFactCheck(Link):
    publisher: str
    rating: str
    claim: str
    published: date | None = None
    is_summary: bool = False


class CitedCorrection(Record):
    """Only what a maintainer wrote for the public."""

    id: int
    claim: str
    note: str = ""
    url: str = ""
    approved: date


class CheckResult(Record):
    verdict: Verdict
    basis: Basis = Basis.NONE
    confidence: float = 0.0
    claims: list[str] = Field(default_factory=list)
    examined: list[Examined] = Field(default_factory=list)
    available: int = 0
    related: list[Link] = Field(default_factory=list)
    claim_verdicts: list[Verdict] = Field(default_factory=list)  # One for each of `claims`.
    sentences: int = 0  # How many the post has, checked or not.
    about: str = ""  # The one of `claims` that `examined`, `fact_checks` and `correction` belong to.
    fact_checks: list[CitedFactCheck] = Field(default_factory=list)
    correction: CitedCorrection | None = None
    quote: str = ""  # The sentence of an article that decided.
    listed: list[Link] = Field(default_factory=list)  # Found but not examined, as in a language without a model.
    articles: list[Link] = Field(default_factory=list)  # The post's links that were read.
    picture_text: str = ""
    suspect_sites: list[str] = Field(default_factory=list)  # Where the links of a likely scam really lead.
    satire_sites: list[str] = Field(default_factory=list)
    notes: list[Note] = Field(default_factory=list)
    language: str = ""  # The post's.
    model: str = ""  # The evidence model's version.
    id: str = ""  # 32 hexadecimal digits once the check is stored.

    @property
    def rumour(self) -> str:
        """The same for every wording that one correction or fact-check answers."""
        if self.correction:
            return key_of(self.correction.claim)
        return key_of(self.fact_checks[0].claim if self.fact_checks else self.about)

    def but(self, **changes: Any) -> CheckResult:
        return self.model_copy(update=changes)

    def noting(self, *notes: Note) -> CheckResult:
        return self.but(notes=list(dict.fromkeys([*self.notes, *notes])))

    def as_json(self) -> dict[str, Any]:
        """The documented fields."""
        return self.model_dump(mode="json", exclude={"examined": {"__all__": {"storable"}}})


class RefusedError(ValueError):
    """The post is past a limit. The message is for the member."""


def picture_too_large() -> RefusedError:
    return RefusedError(say("That picture is too large: I read up to {limit} MB.", limit=MAX_PICTURE_BYTES // 10**6))


class Checker(Protocol):
    async def check(self, request: CheckRequest) -> CheckResult:
        """Never blocks the event loop. Raises `RefusedError` past a limit, and one of `PASSING_FAULTS` in an outage."""
        ...
