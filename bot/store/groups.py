"""Groups' settings, cool-downs, reports and tallies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from cachetools import TTLCache
from sqlalchemy import Engine, delete, func, update
from sqlmodel import Session, col, select

from bot.core.chat.events import Address
from bot.core.checker import Basis, Occasion, Platform, new_id
from bot.core.groups.policy import MISLEADING, Outcome
from bot.core.groups.settings import GroupSettings
from bot.store.access import PlatformStore, now, transaction
from bot.store.tables.checks import CheckRow, EvidenceRow
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.groups import GroupRow, ReportRow, SpokenRow, TallyRow
from inference.labels import Stance
from retrieval.library.sql import insert_new

SETTINGS_FRESH_S = 10
MAX_AN_HOUR = 6  # Unasked replies and reactions in one group.
MAX_REPORTS_AN_HOUR = 20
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


class GroupStore(PlatformStore):
    """Use from one event loop."""

    def __init__(self, engine: Engine, platform: Platform) -> None:
        super().__init__(engine, platform)
        self._fresh: TTLCache[int, GroupSettings] = TTLCache(100_000, SETTINGS_FRESH_S)

    async def settings(self, chat_id: int) -> GroupSettings:
        """Asked for at every group message, so it is kept in memory for a moment."""
        if (settings := self._fresh.get(chat_id)) is None:
            # A change that was made during the reading is the newer.
            settings = self._fresh.setdefault(chat_id, (await self.group(chat_id))[0])
        return settings

    @transaction
    def group(self, session: Session, chat_id: int) -> tuple[GroupSettings, int]:
        """Its settings, and the admin who turned auto-check on."""
        row = session.get(GroupRow, (self.platform, chat_id))
        return (GroupSettings.model_validate_json(row.settings), row.admin_id) if row else (GroupSettings(), 0)

    @transaction
    def chat_ids(self, session: Session) -> list[int]:
        return list(session.exec(select(GroupRow.chat_id).filter_by(platform=self.platform)))

    async def change(
        self, chat_id: int, change: Callable[[GroupSettings], GroupSettings], admin_id: int | None = None
    ) -> None:
        """With an `admin_id`, that admin gets the reports from now on."""
        self._fresh[chat_id] = await self._change(chat_id, change, admin_id)

    async def move(self, old_chat_id: int, new_chat_id: int) -> None:
        await self._move(old_chat_id, new_chat_id)
        self._fresh.clear()

    async def remove(self, chat_id: int) -> None:
        await self._remove(chat_id)
        self._fresh.clear()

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

    @transaction
    def _change(
        self, session: Session, chat_id: int, change: Callable[[GroupSettings], GroupSettings], admin_id: int | None
    ) -> GroupSettings:
        blank = GroupRow(platform=self.platform, chat_id=chat_id, admin_id=0, settings="{}")
        insert_new(session.connection(), blank, or_set={"chat_id": chat_id})
        row = session.get_one(GroupRow, (self.platform, chat_id))
        after = change(GroupSettings.model_validate_json(row.settings))
        row.settings = after.model_dump_json()
        if admin_id is not None:
            row.admin_id = admin_id
        return after

    @transaction
    def _move(self, session: Session, old_chat_id: int, new_chat_id: int) -> None:
        # Both chats announce the move, and the second must not undo the first.
        if session.get(GroupRow, (self.platform, new_chat_id)) is None:
            for table in (GroupRow, SpokenRow, TallyRow, CheckRow):
                session.exec(
                    update(table).filter_by(platform=self.platform, chat_id=old_chat_id).values(chat_id=new_chat_id)
                )
        self._redirect_reports(session, old_chat_id, Address(chat_id=new_chat_id))

    @transaction
    def _remove(self, session: Session, chat_id: int) -> None:
        for table in (GroupRow, SpokenRow, TallyRow):
            session.exec(delete(table).filter_by(platform=self.platform, chat_id=chat_id))
        self._redirect_reports(session, chat_id, None)

    def _redirect_reports(self, session: Session, chat_id: int, to: Address | None) -> None:
        may_report_there = select(GroupRow).filter_by(platform=self.platform)
        for row in session.exec(may_report_there.where(col(GroupRow.settings).contains(str(chat_id)))):
            settings = GroupSettings.model_validate_json(row.settings)
            if settings.reports_to and settings.reports_to.chat_id == chat_id:
                row.settings = settings.model_copy(update={"reports_to": to}).model_dump_json()

    def _spoken(self, chat_id: int, rumour: str, is_report: bool) -> SpokenRow:
        return SpokenRow(platform=self.platform, chat_id=chat_id, rumour=rumour, is_report=is_report, spoken_at=now())


def _debunk_of(session: Session, check_id: str) -> tuple[str, str]:
    check = session.get_one(CheckRow, check_id)
    if correction := check.correction_id and session.get(CorrectionRow, check.correction_id):
        return correction.claim, correction.url
    items = session.exec(select(EvidenceRow).filter_by(check_id=check_id).order_by(col(EvidenceRow.position))).all()
    first = next((item for item in items if item.stance == Stance.DISPUTES), items[0] if items else None)
    return (first.title, first.url) if first else ("", "")
