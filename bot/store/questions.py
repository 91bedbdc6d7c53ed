"""Members' questions, from before they are acknowledged until they are answered."""

from collections.abc import Collection
from datetime import timedelta
from enum import StrEnum, auto

from sqlalchemy import ColumnElement, delete, func, update
from sqlmodel import Session, col, select

from bot.core.chat.events import Question
from bot.store.access import PlatformStore, now, storable, transaction
from bot.store.tables.chats import QuestionRow
from bot.store.tables.checks import CheckRow
from retrieval.library.sql import insert_new

HOLD = timedelta(seconds=15)


class State(StrEnum):
    OPEN = auto()
    ANSWERED = auto()
    SET_ASIDE = auto()


class QuestionStore(PlatformStore):
    @transaction
    def add(self, session: Session, question: Question, *, starting: bool) -> bool:
        """False if it is known already. Another part of an open album joins it."""
        origin = question.origin
        is_direct = origin.is_private and not origin.in_group and not origin.address.route
        row = QuestionRow(
            platform=self.platform,
            key=question.key,
            asked_at=now(),
            member_id=origin.member_id,
            private_chat_id=origin.address.chat_id if is_direct else 0,
            message_id=origin.address.message_id,
            state=State.OPEN,
            body=_body(question),
            starts=int(starting),
            held_until=now() + HOLD * starting,
        )
        if insert_new(session.connection(), row):
            return True
        if question.is_album:
            known = session.get_one(QuestionRow, (self.platform, question.key), with_for_update=True)
            if known.state == State.OPEN:
                album = Question.model_validate_json(known.body)
                known.body = _body(album.model_copy(update={"content": album.content.joined(question.content)}))
        return False

    @transaction
    def get(self, session: Session, key: str) -> Question | None:
        row = session.get(QuestionRow, (self.platform, key))
        return Question.model_validate_json(row.body) if row and row.body else None

    @transaction
    def take(self, session: Session, limit: int, *, interrupted: bool) -> list[tuple[Question, int]]:
        """The oldest that no process holds, each with the number of attempts that a crash has ended."""
        is_free = self._is_open() & (col(QuestionRow.held_until) <= now())
        kind = col(QuestionRow.starts) > 0 if interrupted else col(QuestionRow.starts) == 0
        keys = session.exec(
            select(QuestionRow.key).where(is_free, kind).order_by(col(QuestionRow.asked_at)).limit(limit)
        )
        if not (wanted := keys.all()):
            return []
        taken = update(QuestionRow).where(is_free, col(QuestionRow.key).in_(wanted))
        taken = taken.values(starts=QuestionRow.starts + 1, held_until=now() + HOLD)
        rows = session.connection().execute(taken.returning(col(QuestionRow.body), col(QuestionRow.starts)))
        return [(Question.model_validate_json(body), starts - 1) for body, starts in rows]

    @transaction
    def hold(self, session: Session, keys: Collection[str]) -> None:
        self._change(session, keys, held_until=now() + HOLD)

    @transaction
    def hand_back(self, session: Session, keys: Collection[str]) -> None:
        self._change(session, keys, held_until=now(), starts=QuestionRow.starts - 1)

    @transaction
    def finish(self, session: Session, question: Question, *, frees_key: bool) -> None:
        """If its member has sent /forget meanwhile, the check that was stored since then goes too."""
        row = session.get(QuestionRow, (self.platform, question.key), with_for_update=True)
        if row is None:
            session.exec(delete(CheckRow).filter_by(id=question.check_id))
        elif frees_key:
            session.exec(delete(QuestionRow).filter_by(platform=self.platform, key=question.key))
        else:
            self._change(session, [question.key], state=State.ANSWERED, body="")

    @transaction
    def set_aside(self, session: Session, key: str) -> None:
        self._change(session, [key], state=State.SET_ASIDE)

    @transaction
    def recent_private_chats(self, session: Session, limit: int) -> dict[int, int]:
        """The id of the last question in each, the liveliest chats first."""
        last = func.max(QuestionRow.message_id)
        chats = select(QuestionRow.private_chat_id, last).group_by(col(QuestionRow.private_chat_id))
        chats = chats.where(QuestionRow.platform == self.platform, QuestionRow.private_chat_id != 0)
        return dict(session.exec(chats.order_by(func.max(QuestionRow.asked_at).desc()).limit(limit)).all())

    def _is_open(self) -> ColumnElement[bool]:
        return (col(QuestionRow.platform) == self.platform) & (col(QuestionRow.state) == State.OPEN)

    def _change(self, session: Session, keys: Collection[str], **values: object) -> None:
        changed = update(QuestionRow).where(self._is_open(), col(QuestionRow.key).in_(keys)).values(values)
        session.connection().execute(changed)


def _body(question: Question) -> str:
    content = question.content
    safe = content.model_copy(update={"text": storable(content.text), "links": list(map(storable, content.links))})
    return question.model_copy(update={"content": safe}).model_dump_json()
