"""The standings of a source, and how a link finds its entry in a list."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files

from retrieval.sources.addresses import Address

MAX_ENTRY_SEGMENTS = 4

_READERS_SUBDOMAINS = frozenset({"answers", "community", "forum", "forums"})


class Standing(StrEnum):
    ESTABLISHED = "established"
    UNKNOWN = "unknown"
    USER_CONTENT = "user_content"
    UNRELIABLE = "unreliable"
    SATIRE = "satire"

    @property
    def counts(self) -> bool:
        """Whether such a source may help to confirm a claim."""
        return self in (Standing.ESTABLISHED, Standing.UNKNOWN)


@cache
def shipped_standings() -> Mapping[str, Standing]:
    return {
        entry: standing
        for standing in (Standing.ESTABLISHED, Standing.USER_CONTENT, Standing.SATIRE)
        for line in (files("retrieval.sources") / "lists" / f"{standing}.txt").read_text("utf-8").splitlines()
        for entry in line.partition("#")[0].split()
    }


def look_up(address: Address, standings: Mapping[str, Standing]) -> Standing:
    """The standing of the narrowest entry that covers the address."""
    entry = next((entry for entry in entries_covering(address) if entry in standings), None)
    if entry is None:
        return Standing.UNKNOWN
    # An outlet's good name does not pass to what its readers write.
    is_readers_area = address.host.partition(".")[0] in _READERS_SUBDOMAINS and not entry.startswith(address.host)
    return Standing.USER_CONTENT if is_readers_area and standings[entry] is Standing.ESTABLISHED else standings[entry]


def entries_covering(address: Address) -> Iterator[str]:
    labels = address.host.split(".")
    for first_label in range(len(labels)):
        for depth in range(min(len(address.segments), MAX_ENTRY_SEGMENTS), -1, -1):
            yield Address(".".join(labels[first_label:]), address.segments[:depth]).entry
