"""The library's tables. Everything that is held in memory can be rebuilt from them."""

from datetime import date, datetime

from sqlalchemy import BigInteger, Index, UniqueConstraint
from sqlmodel import Field, SQLModel

KEY_LENGTH = 32  # Keys are digests (see keys.py), because PostgreSQL cannot index long texts.


class FactCheckRow(SQLModel, table=True):
    __tablename__ = "library_fact_check"

    key: str = Field(primary_key=True, max_length=KEY_LENGTH)
    page_key: str = Field(index=True, max_length=KEY_LENGTH)
    url: str
    claim: str
    publisher: str
    rating: str
    title: str
    description: str
    published: date | None
    claimant: str
    is_summary: bool = Field(index=True)


class PassageRow(SQLModel, table=True):
    __tablename__ = "library_passage"

    key: str = Field(primary_key=True, max_length=KEY_LENGTH)
    document_key: str = Field(index=True, max_length=KEY_LENGTH)
    document: str
    position: int
    title: str
    text: str
    url: str
    published: date | None


class EntryRow(SQLModel, table=True):
    """What search knows of one fact-check or passage. Never updated: new wording gets a new entry.

    Ids rise in commit order and are never reused, so a process catches up by reading past the last one it saw.
    """

    __tablename__ = "library_entry"
    __table_args__ = (
        UniqueConstraint("record_key", "shelf", "embedder", "layout", name="uq_library_entry_record"),
        Index("ix_library_entry_shelf", "shelf", "id"),
    )

    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    shelf: str  # The table that holds the record.
    record_key: str = Field(max_length=KEY_LENGTH)
    embedder: str
    layout: int  # How `vector` and `words` were made; see entries.py.
    vector: bytes
    words: bytes


class CounterRow(SQLModel, table=True):
    __tablename__ = "library_counter"

    name: str = Field(primary_key=True)
    value: int = Field(sa_type=BigInteger)


class ActivityRow(SQLModel, table=True):
    """A running import or sync. Its process keeps moving `expires_at` on, so a crash ends it too."""

    __tablename__ = "library_activity"

    id: str = Field(primary_key=True, max_length=KEY_LENGTH)
    expires_at: datetime


class VisitRow(SQLModel, table=True):
    """A feed or a page that sync has read to the end."""

    __tablename__ = "library_visit"

    key: str = Field(primary_key=True, max_length=KEY_LENGTH)
    url: str
    etag: str
    last_modified: str
    visited_at: datetime


class MilestoneRow(SQLModel, table=True):
    """When something, such as a complete sync, last happened."""

    __tablename__ = "library_milestone"

    name: str = Field(primary_key=True)
    reached_at: datetime
