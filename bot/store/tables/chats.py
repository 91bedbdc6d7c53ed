"""Questions in flight, the replies that were sent, and what members are still owed."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from bot.store.tables.checks import of_check, platform_id


class QuestionRow(SQLModel, table=True):
    """Once answered it is blanked, and stays a while so that a redelivery is known."""

    __tablename__ = "question"
    __table_args__ = (Index("ix_question_open", "platform", "state", "held_until"),)

    platform: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    asked_at: datetime = Field(index=True)
    member_id: int = platform_id(index=True)
    private_chat_id: int = platform_id()  # 0 unless it was sent to the bot as a direct message.
    message_id: int = platform_id()
    state: str
    body: str
    starts: int  # Attempts that were begun, and neither finished nor handed back.
    held_until: datetime  # Its process keeps moving this on, so a crash frees the question.


class SentRow(SQLModel, table=True):
    """A reply that a correction would have to edit."""

    __tablename__ = "sent_reply"
    __table_args__ = (Index("ix_sent_reply_answers", "chat_id", "answers"),)

    id: int | None = Field(default=None, primary_key=True)
    check_id: str = of_check(index=True)
    chat_id: int = platform_id()
    answers: int = platform_id()  # The id of the message that an unasked reply stands under, else 0.
    is_public: bool  # Worded for people who did not ask.
    language: str
    pages: str  # Their addresses, as JSON.
    edited_to: str = ""  # The verdict and correction that it shows, once they are no longer its check's.


class RecheckRow(SQLModel, table=True):
    """A check whose claim has been corrected since, or whose correction has been withdrawn."""

    __tablename__ = "recheck"

    check_id: str = of_check(primary_key=True)
    requested_at: datetime
    is_news: bool  # Those who asked or flagged are told.


class ToldRow(SQLModel, table=True):
    """So that a member hears of a correction once, however often they sent the claim."""

    __tablename__ = "told"

    platform: str = Field(primary_key=True)
    member_id: int = platform_id(primary_key=True)
    news: str = Field(primary_key=True)
    told_at: datetime = Field(index=True)


class WatchRow(SQLModel, table=True):
    __tablename__ = "watch"

    check_id: str = of_check(primary_key=True)
    member_id: int = platform_id(primary_key=True)
    platform: str
    language: str
    revision: int = platform_id()  # Of the library, when it was last looked in for this.


class MemberRow(SQLModel, table=True):
    __tablename__ = "member"

    platform: str = Field(primary_key=True)
    member_id: int = platform_id(primary_key=True)
    language: str
