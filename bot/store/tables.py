"""Checks, the evidence behind them, and members' votes."""

from datetime import date, datetime

from sqlalchemy import JSON, BigInteger
from sqlmodel import Field, SQLModel

ID_LENGTH = 32


class CheckRow(SQLModel, table=True):
    __tablename__ = "post_check"

    id: str = Field(primary_key=True, max_length=ID_LENGTH)
    created_at: datetime = Field(index=True)
    platform: str
    text: str
    claims: list[str] = Field(sa_type=JSON)
    about: str
    verdict: str
    basis: str
    confidence: float
    available: int
    model: str


class EvidenceRow(SQLModel, table=True):
    """An examined item. Its text is blank where the provider's terms forbid keeping it."""

    __tablename__ = "check_evidence"

    check_id: str = Field(primary_key=True, foreign_key="post_check.id", ondelete="CASCADE", max_length=ID_LENGTH)
    position: int = Field(primary_key=True)
    stance: str
    title: str = ""
    snippet: str = ""
    url: str = ""
    published: date | None = None


class VoteRow(SQLModel, table=True):
    __tablename__ = "vote"

    check_id: str = Field(primary_key=True, foreign_key="post_check.id", ondelete="CASCADE", max_length=ID_LENGTH)
    platform: str = Field(primary_key=True)
    member_id: int = Field(primary_key=True, sa_type=BigInteger)
    helpful: bool
    cast_at: datetime
