"""The lines of a file that may hold a huge one."""

from collections.abc import Iterator
from typing import IO


def capped_lines[Line: (str, bytes)](file: IO[Line], limit: int) -> Iterator[Line]:
    """Every line, blank ones too. A longer one comes cut to `limit`, and its rest is passed over."""
    while line := file.readline(limit):
        rest = line
        while len(rest) == limit and rest[-1:] not in ("\n", b"\n"):
            rest = file.readline(limit)
        yield line
