"""What an import or a sync did."""

from collections import Counter
from dataclasses import dataclass, field


class LibraryError(Exception):
    """Input that cannot be used. The message is for the operator, and says how to mend it."""


class BrokenRecordError(Exception):
    """One record is unusable and the rest can go on. The message is the cause that it is counted under."""


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    first_skipped_at: dict[str, str] = field(default_factory=dict)

    def skip(self, cause: str, place: str = "") -> None:
        self.skipped[cause] += 1
        if place:
            self.first_skipped_at.setdefault(cause, place)

    @property
    def accepted(self) -> int:
        return self.added + self.updated + self.unchanged

    def __str__(self) -> str:
        lines = [
            f"{self.added:,} added, {self.updated:,} updated, {self.unchanged:,} unchanged, "
            f"{self.skipped.total():,} skipped"
        ]
        for cause, count in self.skipped.most_common():
            place = self.first_skipped_at.get(cause)
            lines.append(f"  {count:,} skipped: {cause}" + (f" (first: {place})" if place else ""))
        return "\n".join(lines)
