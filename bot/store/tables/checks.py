"""Checks, the evidence behind them, and members' votes."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index
from sqlmodel import Field, SQLModel

ID_LENGTH = 32


def of_check(**options: Any) -> Any:
    """A column that ties its row to a check, so that retention and /forget take the row too."""
    return Field(foreign_key="post_check.id", ondelete="CASCADE", max_length=ID_LENGTH, **options)


def platform_id(**options: Any) -> Any:
    return Field(sa_type=BigInteger, **options)


class CheckRow(SQLModel, table=True):
    __tablename__ = "post_check"
    __table_args__ = (
        Index("ix_post_check_member", "platform", "member_id"),
        Index("ix_post_check_chat", "platform", "chat_id", "created_at"),
    )

    id: str = Field(primary_key=True, max_length=ID_LENGTH)
    created_at: datetime = Field(index=True)
    platform: str
    chat_id: int = platform_id(default=0)  # 0 where there is none, or the check is older than this column.
    member_id: int = platform_id(default=0)
    is_private: bool = False
    occasion: str = "asked"
    search: str = "allowed"
    language: str = ""  # Of the reply.
    text: str  # With what was read in its pictures.
    links: list[str] = Field(default_factory=list, sa_type=JSON)
    source: str = ""
    claims: list[str] = Field(sa_type=JSON)
    about: str
    claim_key: str = Field(default="", index=True, max_length=ID_LENGTH)  # `key_of(about)`.
    rumour: str = Field(default="", index=True, max_length=ID_LENGTH)
    verdict: str
    basis: str
    correction_id: int | None = Field(default=None, index=True)
    confidence: float
    available: int
    model: str
    seconds: float | None = None


class EvidenceRow(SQLModel, table=True):
    """An examined item. Its text is blank where the provider's terms forbid keeping it."""

    __tablename__ = "check_evidence"

    check_id: str = of_check(primary_key=True)
    position: int = Field(primary_key=True)
    stance: str
    title: str = ""
    snippet: str = ""
    url: str = ""
    published: date | None = None
    confidence: float | None = None


class VoteRow(SQLModel, table=True):
    """One that is not helpful is a flag."""

    __tablename__ = "vote"
    __table_args__ = (Index("ix_vote_member", "platform", "member_id"),)

    check_id: str = of_check(primary_key=True)
    platform: str = Field(primary_key=True)
    member_id: int = platform_id(primary_key=True)
    helpful: bool
    should_be: str | None = None  # A verdict. Whoever chose one was first told that maintainers would see the post.
    reason: str = ""
    language: str = ""
    cast_at: datetime
