"""Approved corrections. They hold nothing of any member, and so outlive retention and /forget."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from bot.store.tables.checks import ID_LENGTH


class CorrectionState(StrEnum):
    LIVE = auto()
    REOPENED = auto()  # A newer fact-check disagrees. It answers nothing until a maintainer looks again.
    WITHDRAWN = auto()


class CorrectionRow(SQLModel, table=True):
    """Its wording, label and evidence never change: another decision makes another row."""

    __tablename__ = "correction"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    claim: str  # The maintainer's public wording.
    claim_key: str = Field(index=True, max_length=ID_LENGTH)  # Of the claim as it was flagged or imported.
    label: str
    note: str = ""
    url: str = ""
    evidence: list[dict[str, str]] = Field(default_factory=list, sa_type=JSON)  # `title`, `snippet` and `url`.
    approved_at: datetime
    state: str = Field(default=CorrectionState.LIVE, index=True)
    disputed_by: str = ""  # The address of the fact-check that reopened it.
