"""Deletes what has been kept long enough."""

from datetime import datetime, timedelta

from sqlalchemy import Engine, delete
from sqlmodel import col, select

from bot.store.questions import State
from bot.store.tables.chats import QuestionRow, ToldRow
from bot.store.tables.checks import CheckRow
from bot.store.tables.groups import SpokenRow, TallyRow
from bot.store.tables.operations import SpendingRow
from retrieval.library.syncing.visits import milestone

REDELIVERY = timedelta(days=2)  # Telegram keeps an update for one.
FIGURES = timedelta(days=14)  # Longer than any cool-down, and than /stats looks back.
BATCH_CHECKS = 2000  # So that no question waits long to be saved.
BEGAN = "retention_began"  # Set by the migration of a database whose checks were stored for good.


def enforce_retention(engine: Engine, retention_days: int, now: datetime) -> int:
    """Counts the checks deleted. Their evidence, votes, replies and watches go with them."""
    cutoff, deleted = now - timedelta(days=retention_days), 0
    with engine.begin() as connection:
        is_answered = col(QuestionRow.state) == State.ANSWERED
        connection.execute(delete(QuestionRow).where(is_answered, col(QuestionRow.asked_at) < now - REDELIVERY))
        connection.execute(delete(SpokenRow).where(~col(SpokenRow.is_muted), col(SpokenRow.spoken_at) < now - FIGURES))
        for table in (TallyRow, SpendingRow):
            connection.execute(delete(table).where(col(table.day) < (now - FIGURES).date()))
        if retention_days:
            connection.execute(delete(QuestionRow).where(col(QuestionRow.asked_at) < cutoff))
            connection.execute(delete(ToldRow).where(col(ToldRow.told_at) < cutoff))
    if not retention_days or (milestone(engine, BEGAN) or cutoff) > cutoff:
        return 0
    while True:
        with engine.begin() as connection:
            expired = select(CheckRow.id).where(CheckRow.created_at < cutoff).limit(BATCH_CHECKS)
            batch = connection.execute(delete(CheckRow).where(col(CheckRow.id).in_(expired))).rowcount
        if not batch:
            return deleted
        deleted += batch
