"""What waits for a maintainer, grouped by claim, with the best-founded first."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from operator import attrgetter
from typing import Any, NamedTuple

from pydantic import AwareDatetime, BaseModel

from retrieval.library.report import BrokenRecordError


class DecisionError(BrokenRecordError):
    """A decision cannot be made. The message is for the maintainer."""


class Kind(StrEnum):
    FLAG = auto()
    IMPORT = auto()
    REOPENED = auto()


class Suggestion(NamedTuple):
    """A member's flag, an imported line, or a correction that a newer fact-check disputes."""

    kind: Kind
    row: Any  # Its primary key, which is never shown.
    key: str  # The claim's. For a post in which none was found, the check's id.
    claim: str
    label: str  # Empty in a flag from before members were asked for one.
    made_at: datetime
    reason: str = ""
    answered: str = ""  # The verdict that was flagged.
    platform: str = ""
    member: str = ""  # This and `chat` are keyed digests.
    chat: str = ""
    is_private: bool = False
    upheld: int = 0  # Of the member's earlier flags.
    rejected: int = 0

    @property
    def reliability(self) -> float:
        """A half for a newcomer."""
        return (self.upheld + 1) / (self.upheld + self.rejected + 2)


class Filters(BaseModel):
    q: str = ""
    kind: str = ""
    label: str = ""
    answered: str = ""
    platform: str = ""
    key: str = ""
    member: str = ""
    chat: str = ""
    since: AwareDatetime | None = None
    until: AwareDatetime | None = None

    def apply(self, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
        wanted = self.model_dump(exclude_defaults=True, exclude={"q", "since", "until"}).items()
        words, since, until = self.q.casefold().split(), self.since, self.until
        return [
            each
            for each in suggestions
            if all(getattr(each, name) == value for name, value in wanted)
            and (since or each.made_at) <= each.made_at <= (until or each.made_at)
            and all(word in f"{each.claim} {each.reason}".casefold() for word in words)
        ]


@dataclass(frozen=True)
class Item:
    suggestions: list[Suggestion]  # Of one claim, newest first.

    @property
    def newest(self) -> Suggestion:
        return self.suggestions[0]

    def of_kind(self, kind: str) -> list[Suggestion]:
        return [each for each in self.suggestions if each.kind == kind]

    @property
    def voices(self) -> list[Suggestion]:
        """One flag for each chat and each member, so that neither a crowded chat nor a busy member counts twice."""
        voices, heard = [], set[str]()
        for flag in sorted(self.of_kind(Kind.FLAG), key=attrgetter("reliability"), reverse=True):
            if heard.isdisjoint((flag.member, flag.chat)):
                heard |= {flag.member, flag.chat}
                voices.append(flag)
        return voices

    @property
    def label(self) -> str:
        """What most of the weight asks for."""
        weights = defaultdict[str, float](float)
        for each in self.voices or self.suggestions:
            weights[each.label] += each.reliability if each.label else 0
        return max(weights, key=weights.__getitem__)

    @property
    def labels(self) -> list[tuple[str, int]]:
        return Counter(each.label for each in self.suggestions if each.label).most_common()


def queue_of(suggestions: Iterable[Suggestion]) -> list[Item]:
    by_claim = defaultdict(list)
    for each in sorted(suggestions, key=attrgetter("made_at"), reverse=True):
        by_claim[each.key].append(each)
    return sorted(map(Item, by_claim.values()), key=_urgency, reverse=True)


def _urgency(item: Item) -> tuple[bool, float]:
    return bool(item.of_kind(Kind.REOPENED)), sum(flag.reliability for flag in item.voices)
