"""How the parts that can wear out are doing, and what paid search has cost today."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, select

from bot.store.access import Store, now, transaction
from bot.store.questions import State
from bot.store.tables.chats import QuestionRow
from bot.store.tables.operations import HealthRow, SpendingRow
from retrieval.library.sql import insert_new


class HealthStore(Store):
    @transaction
    def report(self, session: Session, problems: Mapping[str, str]) -> None:
        """By part. An empty problem says that it is well."""
        for part, problem in problems.items():
            row = HealthRow(part=part, problem=problem, since=now(), checked_at=now())
            if not insert_new(session.connection(), row):
                known = session.get_one(HealthRow, part)
                known.since = known.since if bool(known.problem) == bool(problem) else row.since
                known.problem, known.checked_at = problem, row.checked_at

    @transaction
    def parts(self, session: Session) -> Sequence[HealthRow]:
        return session.exec(select(HealthRow)).all()

    @transaction
    def open_questions(self, session: Session) -> tuple[int, datetime | None]:
        """How many, and when the oldest was asked."""
        figures = select(func.count(), func.min(QuestionRow.asked_at)).where(QuestionRow.state == State.OPEN)
        return session.exec(figures).one()

    @transaction
    def spend(self, session: Session, provider: str, cap: int) -> bool:
        """Counts one query, unless today's have reached the cap."""
        row, one_more = (
            SpendingRow(provider=provider, day=now().date(), queries=1),
            {"queries": SpendingRow.queries + 1},
        )
        return cap > 0 and insert_new(session.connection(), row, or_set=one_more, where=col(SpendingRow.queries) < cap)
