"""One claim's ordered queue, from the web and the library's documents."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import regex

from bot.core.notes import Note
from bot.core.post import Post
from inference.wording import UNSPACED_LETTERS, UNSPACED_WORD
from retrieval.library.library import Library
from retrieval.matching.moment import is_current
from retrieval.matching.words import coverage
from retrieval.posts.headline import without_outlet
from retrieval.records import Evidence, FactCheck
from retrieval.search.query import query_for
from retrieval.search.web_search import SearchOutcome, WebSearch

MAX_PASSAGES = 3
QUERY_WORDS = 40
HEADLINE_WORDS = 12  # What a headline keeps beside a long claim.

_WORD = regex.compile(rf"(?:{UNSPACED_WORD}|[^\s{UNSPACED_LETTERS}]+)\s*")


@dataclass(frozen=True)
class Gathered:
    items: Sequence[Evidence]
    fact_checks: Sequence[FactCheck]
    notes: Sequence[Note]


class Gatherer:
    def __init__(self, web: WebSearch, library: Library) -> None:
        self._web = web
        self._library = library

    async def gather(self, claim: str, post: Post, today: date, kept_here: Note | None) -> Gathered:
        """`kept_here` is the reason, if there is one, why the claim may not leave this server."""
        found, passages = await asyncio.gather(
            _nothing() if kept_here else self._web.search(query_of(claim, post.headline)),
            asyncio.to_thread(self._library.search_documents, claim, MAX_PASSAGES),
        )
        # What the operator trusts is read first.
        items = [*passages, *found.items]
        current = [item for item in items if is_current(item.published, claim, today)]
        flags = {
            Note.SEARCH_OFF: not self._web.providers,
            Note.SEARCH_DOWN: found.down,
            Note.SEARCH_PARTLY_DOWN: bool(found.failed) and not found.down,
            Note.NOTHING_FOUND: bool(self._web.providers) and not (kept_here or items or found.failed),
            Note.TIED_TO_A_MOMENT: len(current) < len(items),
        }
        if kept_here:
            flags[kept_here] = bool(self._web.providers)
        return Gathered(current, found.fact_checks, [note for note, applies in flags.items() if applies])


def query_of(claim: str, headline: str) -> str:
    """Headline and claim, cut to length. Contact details go first, as half of one would not be known for what it is."""
    of_claim = _WORD.findall(query_for(claim))
    headline = without_outlet(headline)
    is_the_headline = coverage(claim, headline) == 1 or claim in headline
    of_headline = [] if is_the_headline else _WORD.findall(query_for(headline))
    lead = of_headline[: max(QUERY_WORDS - len(of_claim), HEADLINE_WORDS)]
    return f"{''.join(lead).strip()} {''.join(of_claim[: QUERY_WORDS - len(lead)])}".strip()


async def _nothing() -> SearchOutcome:
    return SearchOutcome()
