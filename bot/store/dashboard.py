"""The dashboard's figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import case, distinct, exists, func
from sqlmodel import Session, col, select

from bot.core.checker import Occasion
from bot.store.access import Store, now, transaction
from bot.store.corrections import IS_STANDING
from bot.store.tables.checks import CheckRow, VoteRow
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.operations import HealthRow
from inference.labels import Verdict

DAY = timedelta(days=1)
TIMED_CHECKS = 5000
RISING_SHOWN = 8

_IS_NEW = col(CheckRow.occasion) != Occasion.FOLLOW_UP


class Rising(NamedTuple):
    key: str
    claim: str
    lately: int  # Checks in the last 24 hours.
    before: int  # And in the 24 before those.


@dataclass(frozen=True)
class Figures:
    days: dict[date, Counter[str]]  # Checks by verdict.
    flagged: int
    seconds: Sequence[float]  # Of the latest questions, shortest first.
    health: Sequence[HealthRow]
    rising: Sequence[Rising]

    @property
    def verdicts(self) -> Counter[str]:
        return sum(self.days.values(), Counter())

    def latency(self, share: float) -> float:
        return self.seconds[int(share * len(self.seconds))]


class DashboardStore(Store):
    @transaction
    def figures(self, session: Session, days: int) -> Figures:
        start = datetime.combine(now().date(), time(), UTC) - (days - 1) * DAY
        midnights = [start + number * DAY for number in range(days)]
        verdicts = select(CheckRow.verdict, func.count()).where(_IS_NEW).group_by(CheckRow.verdict)
        by_day = {}
        for day in midnights:
            of_day = verdicts.where(CheckRow.created_at >= day, CheckRow.created_at < day + DAY)
            by_day[day.date()] = Counter(dict(session.exec(of_day).all()))
        flagged = select(func.count(distinct(col(VoteRow.check_id)))).join(CheckRow).where(~col(VoteRow.helpful))
        timed = select(CheckRow.seconds).where(CheckRow.occasion == Occasion.ASKED, CheckRow.created_at >= start)
        seconds = session.exec(timed.order_by(col(CheckRow.created_at).desc()).limit(TIMED_CHECKS))
        return Figures(
            by_day,
            session.exec(flagged.where(_IS_NEW, CheckRow.created_at >= start)).one(),
            sorted(filter(None, seconds)),
            session.exec(select(HealthRow).order_by(HealthRow.part)).all(),
            _rising(session),
        )


def _rising(session: Session) -> list[Rising]:
    """Private checks are not even counted."""
    lately = func.sum(case((col(CheckRow.created_at) >= now() - DAY, 1), else_=0))
    before = func.count() - lately
    is_corrected = exists().where(col(CorrectionRow.claim_key) == CheckRow.claim_key, IS_STANDING)
    claims = (
        select(CheckRow.claim_key, func.min(CheckRow.about), lately, before)
        .where(
            col(CheckRow.created_at).between(now() - 2 * DAY, now()), _IS_NEW, ~col(CheckRow.is_private), ~is_corrected
        )
        .where(CheckRow.verdict == Verdict.UNVERIFIED, CheckRow.about != "")
        .group_by(CheckRow.claim_key)
        .having(lately > before, lately > 1)
    )
    return [Rising(*row) for row in session.exec(claims.order_by((lately - before).desc()).limit(RISING_SHOWN))]
