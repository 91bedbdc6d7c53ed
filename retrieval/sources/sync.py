"""Downloads CRED-1 and the IFCN's signatories. Each list is replaced whole, or left as it was."""

import asyncio
import csv
import io
from collections.abc import Callable
from dataclasses import dataclass

import aiohttp
from sqlalchemy import Engine, delete, insert
from sqlalchemy.exc import IntegrityError
from sqlmodel import col

from retrieval.sources.addresses import SUFFIXES, address_of
from retrieval.sources.download import TooLargeError, read_capped
from retrieval.sources.standing import Standing
from retrieval.sources.tables import MAX_ENTRY_CHARS, SourceRating

CRED1_URL = "https://raw.githubusercontent.com/aloth/cred-1/main/data/cred1_current.csv"
IFCN_URL = "https://raw.githubusercontent.com/IFCN/verified-signatories/main/list"
MAX_LIST_BYTES = 10_000_000
TIMEOUT_S = 60
MIN_SHARE_READ = 0.5  # Of the download's lines, and of the rows it replaces. Less means an error page or a cut file.

_CRED1_STANDINGS = {
    "satire": Standing.SATIRE,
    **dict.fromkeys(("fake", "conspiracy", "unreliable", "rumor", "mixed"), Standing.UNRELIABLE),
}
# CRED-1 files these under satire, but they write in earnest, and members must not be told otherwise.
_NOT_SATIRE = frozenset({"christianpost.com", "consortiumnews.com", "disclose.tv", "nutritionfacts.org"})

Ratings = dict[str, Standing]


@dataclass(frozen=True, slots=True)
class ListSync:
    name: str
    entries: int = 0  # Written by this sync.
    problem: str = ""  # Why the old rows were kept; empty on success.


class _BrokenListError(Exception):
    pass


async def sync(engine: Engine, *, cred1_url: str = CRED1_URL, ifcn_url: str = IFCN_URL) -> list[ListSync]:
    """A failed or broken download is reported, not raised, and does not hold back the other list."""
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=TIMEOUT_S)) as session:
        return [
            await _sync_list(engine, session, "CRED-1", cred1_url, _read_cred1),
            await _sync_list(engine, session, "IFCN", ifcn_url, _read_ifcn),
        ]


async def _sync_list(
    engine: Engine, session: aiohttp.ClientSession, name: str, url: str, read: Callable[[str], Ratings]
) -> ListSync:
    try:
        async with session.get(url, raise_for_status=True) as response:
            text = (await read_capped(response, MAX_LIST_BYTES)).decode("utf-8-sig")
        ratings = await asyncio.to_thread(read, text)
        if not ratings or len(ratings) < MIN_SHARE_READ * len(_lines(text)):
            raise _BrokenListError("the download is not a list of sites")
        await asyncio.to_thread(_replace, engine, name, ratings)
    except aiohttp.ClientResponseError as error:
        return ListSync(name, problem=f"the server answered HTTP {error.status}")
    except aiohttp.ClientError, TimeoutError:
        return ListSync(name, problem="the download did not finish")
    except TooLargeError, UnicodeDecodeError, csv.Error:
        return ListSync(name, problem="the download is not a list of sites")
    except _BrokenListError as error:
        return ListSync(name, problem=str(error))
    except IntegrityError:
        return ListSync(name, problem="another process was writing the same list")
    return ListSync(name, len(ratings))


def _read_cred1(text: str) -> Ratings:
    ratings = {}
    for row in csv.DictReader(io.StringIO(text), restval=""):
        entry, standing = _entry(row.get("domain", "")), _CRED1_STANDINGS.get(row.get("category", ""))
        if entry and standing:
            ratings[entry] = Standing.UNRELIABLE if entry in _NOT_SATIRE else standing
    return ratings


def _read_ifcn(text: str) -> Ratings:
    return {entry: Standing.ESTABLISHED for line in _lines(text) if (entry := _entry(line))}


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _entry(spelling: str) -> str:
    """Empty for anything but a site: a stray "com" would rate half the web."""
    address = address_of(spelling)
    is_storable = len(address.entry) <= MAX_ENTRY_CHARS and address.entry.isprintable()
    return address.entry if is_storable and SUFFIXES.is_private(address.host) else ""


def _replace(engine: Engine, name: str, ratings: Ratings) -> None:
    with engine.begin() as connection:
        old_rows = connection.execute(delete(SourceRating).where(col(SourceRating.list_name) == name)).rowcount
        if len(ratings) < MIN_SHARE_READ * old_rows:
            raise _BrokenListError(f"the download has {len(ratings)} entries where there were {old_rows}")
        rows = [{"list_name": name, "entry": entry, "standing": standing.value} for entry, standing in ratings.items()]
        connection.execute(insert(SourceRating), rows)
