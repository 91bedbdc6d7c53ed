"""A group's figures for /stats."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import func
from sqlmodel import Session, col, select

from bot.core.checker import Basis, Occasion
from bot.core.groups.policy import MISLEADING, Outcome
from bot.store.access import PlatformStore, now, transaction
from bot.store.tables.checks import CheckRow, EvidenceRow
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.groups import GroupRow, TallyRow
from inference.labels import Stance
from retrieval.library.sql import insert_new

TOP_RUMOURS = 5
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Rumour:
    checks: int
    title: str  # A fact-checker's or a maintainer's, never the post's.
    url: str


@dataclass(frozen=True)
class Week:
    asked: int
    outcomes: dict[Outcome, int]
    rumours: list[Rumour]


class TallyStore(PlatformStore):
    @transaction
    def tally(self, session: Session, counts: Mapping[tuple[int, Outcome], int], day: date) -> None:
        for (chat_id, outcome), messages in counts.items():
            if session.get(GroupRow, (self.platform, chat_id)):
                row = TallyRow(platform=self.platform, chat_id=chat_id, day=day, outcome=outcome, messages=messages)
                insert_new(session.connection(), row, or_set={"messages": TallyRow.messages + messages})

    @transaction
    def week(self, session: Session, chat_id: int) -> Week:
        since, group = now() - WEEK, {"platform": self.platform, "chat_id": chat_id}
        tallies = select(TallyRow.outcome, func.sum(TallyRow.messages)).filter_by(**group).group_by(TallyRow.outcome)
        outcomes = session.exec(tallies.where(TallyRow.day > since.date())).all()
        # What a member asked privately is not the admins' to see.
        checks = select(func.count(), func.max(CheckRow.id)).select_from(CheckRow).filter_by(**group, is_private=False)
        checks = checks.where(CheckRow.created_at > since, CheckRow.occasion != Occasion.FOLLOW_UP)
        is_false = col(CheckRow.verdict).in_(MISLEADING)
        cleared = select(CheckRow.claim_key).filter_by(**group, basis=Basis.CORRECTION).where(~is_false).correlate(None)
        false = checks.where(is_false, col(CheckRow.claim_key).not_in(cleared)).group_by(CheckRow.rumour)
        top = session.exec(false.order_by(func.count().desc()).limit(TOP_RUMOURS)).all()
        return Week(
            asked=session.exec(checks.where(CheckRow.occasion == Occasion.ASKED)).one()[0],
            outcomes={Outcome(outcome): int(messages) for outcome, messages in outcomes},
            rumours=[Rumour(count, *_debunk_of(session, check_id)) for count, check_id in top],
        )


def _debunk_of(session: Session, check_id: str) -> tuple[str, str]:
    check = session.get_one(CheckRow, check_id)
    if correction := check.correction_id and session.get(CorrectionRow, check.correction_id):
        return correction.claim, correction.url
    items = session.exec(select(EvidenceRow).filter_by(check_id=check_id).order_by(col(EvidenceRow.position))).all()
    first = next((item for item in items if item.stance == Stance.DISPUTES), items[0] if items else None)
    return (first.title, first.url) if first else ("", "")
