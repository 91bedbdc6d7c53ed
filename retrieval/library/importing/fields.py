"""From named text fields, whatever their format, to a checked record."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from retrieval.library.cleaning import MAX_LABEL_CHARACTERS, MAX_TEXT_CHARACTERS, clean_text, plausible_date
from retrieval.library.importing.dates import DateOrder, parse_date
from retrieval.library.report import BrokenRecordError, Report
from retrieval.library.words import content_words
from retrieval.records import FactCheck

# What people call each field, in order of preference, without case, spaces or punctuation.
FIELD_NAMES = {
    "claim": ("claim", "claimreviewed", "claimtext", "claims", "rumour", "rumor", "statement", "text"),
    "rating": ("rating", "verdict", "ruling", "textualrating", "label", "result", "status"),
    "url": ("url", "factcheckurl", "factchecklink", "link", "sourceurl", "sourcelink"),
    "publisher": ("publisher", "factchecker", "checkedby", "organisation", "organization"),
    "title": ("title", "headline"),
    "description": ("description", "explanation", "summary"),
    "published": ("published", "datepublished", "publisheddate", "reviewdate", "datechecked", "checkedon", "date"),
    "claimant": ("claimant", "speaker", "claimedby"),
}
# Scrapers leave "The", "false" or a forwarding notice where the claim should be. Such a rating belongs to nothing.
MIN_CONTENT_WORDS = 2
MAX_FRAGMENT_WORDS = 3
FORWARDING_NOTICE = re.compile(r"This article has (been )?moved", re.IGNORECASE)
BARE_ADDRESS = re.compile(r"[\w-]+(\.[\w-]+)*\.[a-zA-Z]{2,}(/.*)?")
EMPTY_CELLS = {"-", "–", "—", "n/a", "#n/a", "na", "null", "nan"}
MAX_URL_CHARACTERS = 2000
UNDATED = "stored undated: the date is implausible, or not as clear as 2024-12-31"


class RawRecord(NamedTuple):
    place: str  # Where a person would look for it: "line 7".
    fields: Mapping[str, str]  # Keyed as in FIELD_NAMES.


def match_names(names: Iterable[str], wanted: Mapping[str, Sequence[str]] = FIELD_NAMES) -> dict[str, str]:
    """For each field that is present, the name that it goes by."""
    short = [name for name in names if len(name) <= MAX_LABEL_CHARACTERS]
    plain = {re.sub(r"\(.*\)|[\W_]", "", name.casefold()): name for name in reversed(short)}
    return {
        field: plain[known[0]]
        for field, aliases in wanted.items()
        if (known := [alias for alias in aliases if alias in plain])
    }


def checked_records(
    records: Iterable[RawRecord], report: Report, publisher: str = "", date_order: DateOrder | None = None
) -> Iterator[FactCheck]:
    """`publisher` stands in where a record names none; failing that, the site of its link does."""
    for place, fields in records:
        values = dict.fromkeys(FIELD_NAMES, "")
        values |= {name: text for name in fields if (text := clean_text(fields[name])).casefold() not in EMPTY_CELLS}
        try:
            claim, url = _checked_claim(values["claim"]), checked_url(values["url"])
        except BrokenRecordError as error:
            report.skip(str(error), place)
            continue
        published = plausible_date(parse_date(values["published"], date_order))
        if values["published"] and not published:
            report.warn(UNDATED, f"{place}, {values['published']!r:.50}")
        yield FactCheck(
            url=url,
            claim=claim,
            publisher=values["publisher"] or publisher or site_of(url) or "This community",
            rating=values["rating"],
            title=values["title"],
            description=values["description"],
            published=published,
            claimant=values["claimant"],
        )


def site_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def checked_url(url: str) -> str:
    """A community's own finding may have no link. One that is given gets shown to people, so it must be a web page."""
    if not url:
        return ""
    url = (f"https://{url}" if BARE_ADDRESS.fullmatch(url) else url).replace(" ", "%20")
    try:
        is_web_page = urlsplit(url).scheme in ("http", "https") and site_of(url)
    except ValueError:
        is_web_page = False
    if not is_web_page or len(url) > MAX_URL_CHARACTERS:
        raise BrokenRecordError("the link is not a web address")
    return url


def _checked_claim(claim: str) -> str:
    if not claim or FORWARDING_NOTICE.match(claim):
        raise BrokenRecordError("no claim")
    if len(claim) > MAX_TEXT_CHARACTERS:
        raise BrokenRecordError(f"the claim is longer than {MAX_TEXT_CHARACTERS:,} characters")
    if len(claim.split()) <= MAX_FRAGMENT_WORDS and len(content_words(claim)) < MIN_CONTENT_WORDS:
        raise BrokenRecordError("the claim is only a fragment")
    return claim
