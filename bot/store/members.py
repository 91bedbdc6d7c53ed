"""What is kept of one member: votes and a language. And how all of it is erased."""

from typing import Any

from sqlalchemy import delete, update
from sqlmodel import Session, col, select

from bot.store.access import PlatformStore, now, storable, transaction
from bot.store.tables.chats import MemberRow, QuestionRow, ToldRow, WatchRow
from bot.store.tables.checks import CheckRow, VoteRow
from bot.store.tables.groups import GroupRow
from inference.labels import Verdict
from retrieval.library.sql import insert_new, mark_changed, upsert

MAX_REASON_CHARS = 1000


class MemberStore(PlatformStore):
    @transaction
    def vote(self, session: Session, check_id: str, member_id: int, should_be: Verdict | None, language: str) -> bool:
        """A flag, or with no `should_be` a Helpful. It replaces the member's last. False if the check is unknown."""
        if session.get(CheckRow, storable(check_id)) is None:
            return False
        choice: dict[str, Any] = {
            "helpful": should_be is None,
            "should_be": should_be,
            "language": language,
            "cast_at": now(),
        }
        row = VoteRow(check_id=check_id, platform=self.platform, member_id=member_id, **choice)
        # The same vote again is no new flag, or a press would bring a rejected one back.
        is_change = col(VoteRow.helpful).is_(not row.helpful) | col(VoteRow.should_be).is_distinct_from(should_be)
        insert_new(session.connection(), row, or_set=choice | ({} if should_be else {"reason": ""}), where=is_change)
        return True

    @transaction
    def give_reason(self, session: Session, member_id: int, reason: str) -> bool:
        """For the member's latest flag. False if there is none."""
        flags = select(VoteRow).where(VoteRow.platform == self.platform, VoteRow.member_id == member_id)
        flag = session.exec(flags.where(~col(VoteRow.helpful)).order_by(col(VoteRow.cast_at).desc())).first()
        if flag:
            flag.reason = storable(reason)
        return flag is not None

    @transaction
    def language(self, session: Session, member_id: int) -> str:
        member = session.get(MemberRow, (self.platform, member_id))
        return member.language if member else ""

    @transaction
    def set_language(self, session: Session, member_id: int, language: str) -> None:
        upsert(
            session.connection(), MemberRow, [{"platform": self.platform, "member_id": member_id, "language": language}]
        )

    @transaction
    def forget(self, session: Session, member_id: int) -> None:
        for table in (CheckRow, VoteRow, QuestionRow, WatchRow, ToldRow, MemberRow):
            session.exec(delete(table).filter_by(platform=self.platform, member_id=member_id))
        session.exec(update(GroupRow).filter_by(platform=self.platform, admin_id=member_id).values(admin_id=0))
        # Answers held in memory are no longer given.
        mark_changed(session.connection())
