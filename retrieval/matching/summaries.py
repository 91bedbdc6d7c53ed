"""Keeps the starter's plain wordings in use after the publishers' own records have replaced them."""

import json
from dataclasses import replace

from retrieval.library.keys import page_key
from retrieval.library.library import Candidate
from retrieval.library.starter import STARTER_FILE
from retrieval.matching.checked_claim import read_claim
from retrieval.multilingual.finder import Search


class WithSummaries:
    """A record may word "the Earth is flat" so obliquely that no plain post of it would match."""

    def __init__(self, search: Search) -> None:
        self._search = search
        lines = map(json.loads, STARTER_FILE.read_bytes().splitlines())
        # Keyed by the rating too, as a revised rating may be of a revised claim.
        self._claims: dict[tuple[str, str], str] = {
            (page_key(line["url"]), line["rating"].casefold()): line["claim"] for line in lines
        }

    def search(self, text: str, limit: int) -> list[Candidate]:
        found = self._search(text, limit)
        return found + [summary for candidate in found if (summary := self._summary_of(candidate))]

    def _summary_of(self, candidate: Candidate) -> Candidate | None:
        record = candidate.fact_check
        claim = self._claims.get((page_key(record.url), record.rating.casefold())) if record.url else None
        if claim is None or record.is_summary or read_claim(record).is_of_media:
            return None
        return replace(candidate, fact_check=replace(record, claim=claim, title="", claimant="", is_summary=True))
