"""What a group's admins have chosen."""

from enum import StrEnum, auto

from bot.core.chat.events import Address
from bot.core.checker import Record


class Scope(StrEnum):
    FORWARDS_AND_LINKS = auto()
    ALL = auto()


class Manner(StrEnum):
    REPLY = auto()
    REACT = auto()
    REPORT = auto()


class GroupSettings(Record):
    """Stored as JSON, so a new field needs a default."""

    is_on: bool = False
    scope: Scope = Scope.FORWARDS_AND_LINKS
    posts_model_verdicts: bool = False
    manner: Manner = Manner.REPLY
    searches_typed: bool = False  # What members type may go to search providers.
    sections: frozenset[int] = frozenset()  # The topics or channels that are exceptions to `in_every_section`.
    in_every_section: bool = True
    cool_down_hours: int = 24
    language: str = ""
    reports_to: Address | None = None  # With none, reports go to the admin who turned auto-check on.

    def covers(self, section_id: int) -> bool:
        return self.in_every_section != (section_id in self.sections)
