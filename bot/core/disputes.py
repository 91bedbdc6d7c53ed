"""Reopens a correction when a fact-check of its claim, published on a later day, gives another verdict."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Engine, func
from sqlmodel import Session, col, select

from bot.core.checker import CheckResult, key_of
from bot.core.correction_index import Correction, CorrectionIndex
from bot.core.errors import logged
from bot.core.notes import RATING_MAY_NOT_HOLD, Note
from bot.store.corrections import reopen
from bot.store.tables.corrections import CorrectionRow, CorrectionState
from retrieval.library.fact_checks import fact_check_of
from retrieval.library.library import Candidate
from retrieval.library.sql import upsert
from retrieval.library.tables import CounterRow, EntryRow, FactCheckRow
from retrieval.matching.matcher import Matcher
from retrieval.ratings import verdict_of
from retrieval.records import FactCheck

BOOKMARK = "read for corrections"
BATCH_RECORDS = 64


@dataclass(frozen=True)
class Shortlist:
    records: Sequence[FactCheck]

    def search(self, text: str, limit: int) -> list[Candidate]:
        return [Candidate(record, score=1, cosine=1) for record in self.records]


@dataclass(frozen=True)
class Disputes:
    """Every method blocks."""

    engine: Engine
    index: CorrectionIndex
    matcher: Matcher

    def reopen_if_met(self, correction: Correction, recalled: CheckResult, today: date) -> bool:
        """Whether a fact-check that a check has recalled disputes it."""
        if {Note.SAME_CAPTION, *RATING_MAY_NOT_HOLD}.intersection(recalled.notes):
            return False
        cited = [
            FactCheck(each.url, each.claim, each.publisher, each.rating, each.title, published=each.published)
            for each in recalled.fact_checks
        ]
        disputing = [record for record in cited if _is_newer_and_differs(record, correction)]
        # It must be of the corrected claim itself, or a post that joins two claims could reopen either.
        if disputing and key_of(recalled.about) not in correction.keys:
            disputing = self._of_its_claim(disputing, correction, today)
        if disputing:
            with logged("Reopening a correction"):
                self._reopen(correction, disputing[0])
        return bool(disputing)

    def read_new_fact_checks(self, today: date, stop: threading.Event) -> None:
        """Those that the library has gained since any process last did this."""
        while not stop.is_set() and (entered := self._unread()):
            self.index.catch_up()
            for record in filter(None, entered.values()):
                for correction in self.index.near(record.claim):
                    if _is_newer_and_differs(record, correction) and self._of_its_claim([record], correction, today):
                        self._reopen(correction, record)
            with self.engine.begin() as connection:
                upsert(connection, CounterRow, [{"name": BOOKMARK, "value": max(entered)}])

    def _unread(self) -> dict[int, FactCheck | None]:
        """By entry. Once none is left that is newer than a live correction, only the last entry's id."""
        entry = col(EntryRow.id)
        with self.engine.connect() as connection:
            after = connection.scalar(select(CounterRow.value).filter_by(name=BOOKMARK)) or 0
            last = connection.scalar(select(func.max(entry))) or 0
            oldest = connection.scalar(
                select(func.min(CorrectionRow.approved_at)).where(CorrectionRow.state == CorrectionState.LIVE)
            )
            newer = select(entry, FactCheckRow).join(FactCheckRow, col(FactCheckRow.key) == EntryRow.record_key)
            newer = newer.where(entry > after, col(FactCheckRow.published) > (oldest.date() if oldest else date.max))
            rows: Sequence[Any] = connection.execute(newer.order_by(entry).limit(BATCH_RECORDS)).all()
        return {row.id: fact_check_of(row) for row in rows} or ({last: None} if last > after else {})

    def _of_its_claim(self, records: Sequence[FactCheck], correction: Correction, today: date) -> list[FactCheck]:
        recall = self.matcher.over(Shortlist(records)).recall(correction.claim, today)
        return [] if recall.withholds_rating else list(recall.matches)

    def _reopen(self, correction: Correction, record: FactCheck) -> None:
        with Session(self.engine) as session, session.begin():
            reopen(session, correction.id, record.url)


def _is_newer_and_differs(record: FactCheck, correction: Correction) -> bool:
    is_newer = (record.published or date.min) > correction.approved_at.date()
    return is_newer and verdict_of(record.rating) not in (None, correction.label)
