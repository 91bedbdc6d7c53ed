"""What earlier syncs have read, and when."""

from datetime import UTC, datetime

from sqlalchemy import Engine
from sqlmodel import Session

from retrieval.library.keys import digest
from retrieval.library.sql import upsert
from retrieval.library.tables import MilestoneRow, VisitRow


def last_visit(engine: Engine, url: str) -> VisitRow | None:
    with Session(engine) as session:
        return session.get(VisitRow, digest(url))


def record_visit(engine: Engine, url: str, etag: str = "", last_modified: str = "") -> None:
    """Call only once everything from `url` is stored: the next sync will pass over it."""
    visit = VisitRow(key=digest(url), url=url, etag=etag, last_modified=last_modified, visited_at=datetime.now(UTC))
    with engine.begin() as connection:
        upsert(connection, VisitRow, [visit.model_dump()])


def milestone(engine: Engine, name: str) -> datetime | None:
    with Session(engine) as session:
        row = session.get(MilestoneRow, name)
        return row.reached_at if row else None


def record_milestone(engine: Engine, name: str) -> None:
    with engine.begin() as connection:
        upsert(connection, MilestoneRow, [{"name": name, "reached_at": datetime.now(UTC)}])
