"""Tells every process that the library is being filled."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlalchemy import Engine, delete
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import col, select

from retrieval.library.sql import upsert
from retrieval.library.tables import ActivityRow

LEASE = timedelta(seconds=30)
RENEWALS_PER_LEASE = 4

logger = logging.getLogger(__name__)


def is_active(engine: Engine) -> bool:
    with engine.connect() as connection:
        query = select(ActivityRow.id).where(ActivityRow.expires_at > datetime.now(UTC)).limit(1)
        return connection.scalar(query) is not None


@contextmanager
def active(engine: Engine, lease: timedelta = LEASE) -> Iterator[None]:
    activity_id, finished = uuid.uuid4().hex, threading.Event()

    def renew() -> None:
        with engine.begin() as connection:
            upsert(connection, ActivityRow, [{"id": activity_id, "expires_at": datetime.now(UTC) + lease}])

    def keep_renewing() -> None:
        while not finished.wait(lease.total_seconds() / RENEWALS_PER_LEASE):
            try:
                renew()
            except SQLAlchemyError:
                logger.warning("Could not record that the library is still loading", exc_info=True)

    renew()
    renewer = threading.Thread(target=keep_renewing, name="library-activity", daemon=True)
    renewer.start()
    try:
        yield
    finally:
        finished.set()
        renewer.join()
        with engine.begin() as connection:
            has_expired = col(ActivityRow.expires_at) < datetime.now(UTC)
            connection.execute(delete(ActivityRow).where((col(ActivityRow.id) == activity_id) | has_expired))
