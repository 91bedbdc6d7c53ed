"""What several processes must agree on to run side by side."""

from datetime import date, datetime

from sqlmodel import Field, SQLModel


class LeaseRow(SQLModel, table=True):
    """Work that one process at a time may do. Its holder keeps moving `until` on, so a crash ends it too."""

    __tablename__ = "lease"

    name: str = Field(primary_key=True)
    holder: str
    until: datetime


class HealthRow(SQLModel, table=True):
    """How a search provider, the library or a disk last was."""

    __tablename__ = "health"

    part: str = Field(primary_key=True)
    problem: str  # Empty when all is well.
    since: datetime
    checked_at: datetime


class SpendingRow(SQLModel, table=True):
    __tablename__ = "paid_search"

    provider: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    queries: int
