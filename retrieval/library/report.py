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
    warnings: Counter[str] = field(default_factory=Counter)  # About records that were stored all the same.
    first_places: dict[str, str] = field(default_factory=dict)  # Where each cause or warning was first met.

    def skip(self, cause: str, place: str = "") -> None:
        self.skipped[cause] += 1
        self.first_places.setdefault(cause, place)

    def warn(self, warning: str, place: str = "") -> None:
        self.warnings[warning] += 1
        self.first_places.setdefault(warning, place)

    @property
    def accepted(self) -> int:
        return self.added + self.updated + self.unchanged

    def __str__(self) -> str:
        lines = [
            f"{self.added:,} added, {self.updated:,} updated, {self.unchanged:,} unchanged, "
            f"{self.skipped.total():,} skipped"
        ]
        for kind, causes in (("skipped", self.skipped), ("to note", self.warnings)):
            for cause, count in causes.most_common():
                place = self.first_places.get(cause)
                lines.append(f"  {count:,} {kind}: {cause}" + (f" (first: {place})" if place else ""))
        return "\n".join(lines)
