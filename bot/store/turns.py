"""What auto-check has said or reported in a group, and so whether it may speak again."""

from datetime import timedelta

from sqlalchemy import delete, update
from sqlmodel import Session, col, select

from bot.core.chat.events import Address
from bot.core.checker import new_id
from bot.core.groups.policy import Outcome
from bot.store.access import PlatformStore, now, transaction
from bot.store.tables.checks import CheckRow
from bot.store.tables.groups import GroupRow, ReportRow, SpokenRow

MAX_AN_HOUR = 6  # Unasked replies and reactions in one group.
MAX_REPORTS_AN_HOUR = 20


class TurnStore(PlatformStore):
    @transaction
    def take_turn(
        self, session: Session, chat_id: int, rumour: str, cool_down: timedelta, *, is_report: bool
    ) -> Outcome | None:
        """Starts the rumour's cool-down, or gives the reason to keep quiet."""
        # Writing the group's row, even unchanged, keeps other turns out until the commit.
        session.exec(update(GroupRow).filter_by(platform=self.platform, chat_id=chat_id).values(chat_id=chat_id))
        of_group = select(SpokenRow).filter_by(platform=self.platform, chat_id=chat_id)
        earlier = session.exec(of_group.filter_by(rumour=rumour)).all()
        if any(row.is_muted for row in earlier):
            return Outcome.MUTED
        if any(row.spoken_at > now() - cool_down for row in earlier if is_report or not row.is_report):
            return Outcome.COOLING_DOWN
        this_hour = of_group.filter_by(is_report=is_report).where(SpokenRow.spoken_at > now() - timedelta(hours=1))
        if len(session.exec(this_hour).all()) >= (MAX_REPORTS_AN_HOUR if is_report else MAX_AN_HOUR):
            return Outcome.CAPPED
        session.merge(self._spoken(chat_id, rumour, is_report))
        return None

    @transaction
    def give_turn_back(self, session: Session, chat_id: int, rumour: str, *, is_report: bool) -> None:
        """Nothing was said after all."""
        key = {"platform": self.platform, "chat_id": chat_id, "rumour": rumour, "is_report": is_report}
        session.exec(delete(SpokenRow).filter_by(**key, is_muted=False))

    @transaction
    def end_cool_down(self, session: Session, chat_id: int, rumour: str) -> None:
        """What was said still counts against the cap, or edits to and fro would get a reply each."""
        key = {"platform": self.platform, "chat_id": chat_id, "rumour": rumour, "is_report": False}
        session.exec(update(SpokenRow).filter_by(**key, is_muted=False).values(rumour=new_id()))

    @transaction
    def mark_spoken(self, session: Session, chat_id: int, rumour: str, *, is_muted: bool) -> None:
        row = self._spoken(chat_id, rumour, is_report=False)
        row.is_muted = is_muted
        session.merge(row)

    @transaction
    def unmute_all(self, session: Session, chat_id: int) -> None:
        session.exec(delete(SpokenRow).filter_by(platform=self.platform, chat_id=chat_id, is_muted=True))

    @transaction
    def keep_report(self, session: Session, check_id: str, message: Address) -> None:
        session.merge(ReportRow(check_id=check_id, message=message.model_dump_json()))

    @transaction
    def take_report(self, session: Session, check_id: str) -> Address | None:
        """The reported post, for one caller only."""
        taken = delete(ReportRow).filter_by(check_id=check_id).returning(col(ReportRow.message))
        message = session.connection().scalar(taken)
        return Address.model_validate_json(message) if message else None

    @transaction
    def drop_reports(self, session: Session, post: Address, unless_about: str) -> None:
        of_group = select(CheckRow.id).filter_by(platform=self.platform, chat_id=post.chat_id)
        outdated = col(ReportRow.check_id).in_(of_group.where(CheckRow.rumour != unless_about))
        session.exec(delete(ReportRow).filter_by(message=post.model_dump_json()).where(outdated))

    def _spoken(self, chat_id: int, rumour: str, is_report: bool) -> SpokenRow:
        return SpokenRow(platform=self.platform, chat_id=chat_id, rumour=rumour, is_report=is_report, spoken_at=now())
