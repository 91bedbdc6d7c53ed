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

    def reaches_further_than(self, before: GroupSettings) -> bool:
        """Whether more is read or sent out than the members were told."""
        reads_more = self.scope is Scope.ALL and before.scope is not Scope.ALL
        return self.is_on and (not before.is_on or reads_more or self.searches_typed > before.searches_typed)

    def covers(self, section_id: int) -> bool:
        return self.in_every_section != (section_id in self.sections)
