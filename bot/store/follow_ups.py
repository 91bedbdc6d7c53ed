"""Replies that were sent, and the follow-ups that members are owed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, delete, exists, or_, update
from sqlmodel import Session, col, select

from bot.store.access import PlatformStore, now, transaction
from bot.store.tables.chats import RecheckRow, SentRow, ToldRow, WatchRow
from bot.store.tables.checks import CheckRow, VoteRow
from retrieval.library.sql import insert_new, revision, upsert

AT_A_TIME = 50


@dataclass(frozen=True)
class Recheck:
    check: CheckRow
    requested_at: datetime
    is_news: bool
    replies: Sequence[SentRow]
    flaggers: dict[int, str]  # With the language of each.


def request_rechecks(session: Session, claim_keys: Sequence[str], correction_id: int | None, *, is_news: bool) -> None:
    """Has the bots edit their replies to these claims, and those that this correction answered.

    Call it in the transaction that makes or withdraws the correction.
    """
    of_the_claims = col(CheckRow.claim_key).in_(claim_keys)
    # Rewordings that the same fact-check answered.
    affected: ColumnElement[bool] = of_the_claims | col(CheckRow.rumour).in_(
        select(CheckRow.rumour).where(of_the_claims, CheckRow.rumour != "").correlate(None)
    )
    if correction_id is not None:
        affected |= col(CheckRow.correction_id) == correction_id
    was_sent = exists().where(col(SentRow.check_id) == CheckRow.id)
    was_flagged = exists().where(col(VoteRow.check_id) == CheckRow.id, ~col(VoteRow.helpful))
    ids = session.exec(select(CheckRow.id).where(affected, or_(was_sent, was_flagged)))
    rows = [{"check_id": check_id, "requested_at": now(), "is_news": is_news} for check_id in ids]
    upsert(session.connection(), RecheckRow, rows)


class FollowUpStore(PlatformStore):
    @transaction
    def keep_reply(self, session: Session, reply: SentRow) -> None:
        if session.get(CheckRow, reply.check_id):
            session.merge(reply)

    @transaction
    def drop_reply(self, session: Session, reply: SentRow) -> None:
        session.exec(delete(SentRow).where(col(SentRow.id) == reply.id))

    @transaction
    def replies_of(self, session: Session, check_id: str) -> Sequence[SentRow]:
        return session.exec(select(SentRow).filter_by(check_id=check_id)).all()

    @transaction
    def replies_under(self, session: Session, chat_id: int, message_id: int) -> Sequence[tuple[SentRow, CheckRow]]:
        under = (
            select(SentRow, CheckRow).join(CheckRow).where(SentRow.chat_id == chat_id, SentRow.answers == message_id)
        )
        return session.exec(under.where(CheckRow.platform == self.platform)).all()

    @transaction
    def notes_on(self, session: Session, chat_id: int, rumour: str) -> Sequence[SentRow]:
        """A group's unasked replies and reactions."""
        notes = select(SentRow).join(CheckRow).where(SentRow.chat_id == chat_id, SentRow.answers != 0)
        return session.exec(notes.where(CheckRow.platform == self.platform, CheckRow.rumour == rumour)).all()

    @transaction
    def tie_to_original(self, session: Session, copy_id: str, original_id: str) -> bool:
        """A post that is checked again is kept no longer for that. False if it was erased meanwhile."""
        original, copy = session.get(CheckRow, original_id), col(CheckRow.id) == copy_id
        if original is None:
            session.exec(delete(CheckRow).where(copy))
        else:
            session.exec(update(CheckRow).where(copy).values(created_at=original.created_at))
        return original is not None

    @transaction
    def rechecks(self, session: Session, but_for: Collection[str]) -> list[Recheck]:
        due = select(RecheckRow, CheckRow).join(CheckRow).where(CheckRow.platform == self.platform)
        due = due.where(col(CheckRow.id).not_in(but_for))
        rechecks = []
        for row, check in session.exec(due.order_by(col(CheckRow.created_at).desc()).limit(AT_A_TIME)).all():
            flags = select(VoteRow.member_id, VoteRow.language).where(
                VoteRow.check_id == check.id, ~col(VoteRow.helpful)
            )
            replies = session.exec(select(SentRow).where(SentRow.check_id == check.id)).all()
            rechecks.append(Recheck(check, row.requested_at, row.is_news, replies, dict(session.exec(flags).all())))
        return rechecks

    @transaction
    def finish_recheck(self, session: Session, recheck: Recheck) -> None:
        """Unless it was asked for again meanwhile."""
        done = delete(RecheckRow).where(col(RecheckRow.check_id) == recheck.check.id)
        session.exec(done.where(col(RecheckRow.requested_at) == recheck.requested_at))

    @transaction
    def was_told(self, session: Session, member_id: int, news: str) -> bool:
        return session.get(ToldRow, (self.platform, member_id, news)) is not None

    @transaction
    def mark_told(self, session: Session, member_id: int, news: str) -> None:
        insert_new(session.connection(), ToldRow(platform=self.platform, member_id=member_id, news=news, told_at=now()))

    @transaction
    def watch(self, session: Session, check_id: str, member_id: int, language: str) -> None:
        row = WatchRow(check_id=check_id, member_id=member_id, platform=self.platform, language=language, revision=-1)
        insert_new(session.connection(), row)

    @transaction
    def watches_behind(
        self, session: Session, but_for: Collection[str]
    ) -> tuple[Sequence[tuple[WatchRow, CheckRow]], int]:
        """Those not looked for since the library last changed, longest first, and the library's revision."""
        current = revision(session.connection())
        behind = select(WatchRow, CheckRow).join(CheckRow).where(WatchRow.platform == self.platform)
        behind = behind.where(col(CheckRow.id).not_in(but_for))
        oldest = behind.where(WatchRow.revision < current).order_by(col(WatchRow.revision)).limit(AT_A_TIME)
        return session.exec(oldest).all(), current

    @transaction
    def settle_watch(self, session: Session, watch: WatchRow, looked_at: int | None) -> None:
        """Notes the revision that was looked at. With none, the watch is over."""
        this = (col(WatchRow.check_id) == watch.check_id, col(WatchRow.member_id) == watch.member_id)
        if looked_at is None:
            session.exec(delete(WatchRow).where(*this))
        else:
            session.exec(update(WatchRow).where(*this).values(revision=looked_at))
