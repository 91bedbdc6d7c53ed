"""What maintainers decide about flags, and how they sign in."""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import JSON, ForeignKeyConstraint
from sqlmodel import Field, SQLModel

from bot.store.tables.checks import ID_LENGTH, platform_id

_VOTE_KEY = ("check_id", "platform", "member_id")


class Action(StrEnum):
    APPROVE = auto()
    RELABEL = auto()
    CORRECT = auto()  # Of a claim that nobody had flagged.
    IMPORT = auto()
    REJECT = auto()
    WITHDRAW = auto()
    BLOCK = auto()
    REOPEN = auto()
    MODEL = auto()
    UNDO = auto()


class DecisionRow(SQLModel, table=True):
    """The log. It holds no member's text or id, and so is kept for good."""

    __tablename__ = "decision"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    decided_at: datetime
    maintainer: str  # A keyed digest. Empty for what the bot did by itself.
    action: str = Field(index=True)
    settled: int = 0  # How many flags and imported lines.
    corrections: int = 0  # How many it made.
    correction_id: int | None = None  # If it is about exactly one.
    member: str = ""  # The keyed digest of a member who is blocked until this is undone.
    target: int | None = None  # The decision that it undoes, or the model version that it makes live.
    is_undone: bool = False


class RulingRow(SQLModel, table=True):
    """That a flag was decided. It goes when the flag does."""

    __tablename__ = "ruling"
    __table_args__ = (ForeignKeyConstraint(_VOTE_KEY, [f"vote.{name}" for name in _VOTE_KEY], ondelete="CASCADE"),)

    check_id: str = Field(primary_key=True, max_length=ID_LENGTH)
    platform: str = Field(primary_key=True)
    member_id: int = platform_id(primary_key=True)
    cast_at: datetime  # A vote that was changed since is a new flag.
    decision_id: int = Field(index=True)
    is_upheld: bool


class ChangeRow(SQLModel, table=True):
    """What undoing a decision does to a correction."""

    __tablename__ = "correction_change"

    decision_id: int = Field(primary_key=True)
    correction_id: int = Field(primary_key=True, index=True)
    state_before: str | None  # None if the decision made it.


class CorrectionVectorRow(SQLModel, table=True):
    __tablename__ = "correction_vector"

    correction_id: int = Field(primary_key=True, foreign_key="correction.id", ondelete="CASCADE")
    embedder: str
    vector: bytes


class ProposalRow(SQLModel, table=True):
    """An imported line, which waits in the queue until it has a decision."""

    __tablename__ = "proposal"

    key: str = Field(primary_key=True, max_length=ID_LENGTH)
    claim_key: str = Field(index=True, max_length=ID_LENGTH)
    claim: str
    label: str
    draft: dict[str, Any] = Field(sa_type=JSON)
    made_at: datetime
    decision_id: int | None = Field(default=None, index=True)


class SignInRow(SQLModel, table=True):
    """A link, or the session that it became."""

    __tablename__ = "sign_in"

    digest: str = Field(primary_key=True, max_length=ID_LENGTH)
    maintainer: str
    is_session: bool
    expires_at: datetime


class SecretRow(SQLModel, table=True):
    __tablename__ = "secret"

    name: str = Field(primary_key=True)
    value: str
