"""Lets one process at a time do something, across every machine that shares the database."""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from sqlalchemy import Engine, delete
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import col

from bot.store.access import now
from bot.store.tables.operations import LeaseRow
from retrieval.library.sql import insert_new

TERM = timedelta(seconds=15)
RENEWALS_A_TERM = 5

log = logging.getLogger(__name__)


class Lease:
    """Every method blocks."""

    def __init__(self, engine: Engine, name: str, term: timedelta = TERM) -> None:
        self._engine, self.name, self.term = engine, name, term
        self._holder = uuid.uuid4().hex

    def take(self) -> bool:
        """Or renews it. False if another process holds it."""
        row = LeaseRow(name=self.name, holder=self._holder, until=now() + self.term)
        is_free = (col(LeaseRow.holder) == self._holder) | (col(LeaseRow.until) < now())
        with self._engine.begin() as connection:
            return insert_new(connection, row, or_set={"holder": row.holder, "until": row.until}, where=is_free)

    @contextmanager
    def kept(self, on_lost: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Renews a lease that was taken, on a thread of its own, and gives it up at the end.

        While the database is away nobody else can take it either, so it counts as lost only once another has it.
        """
        finished = threading.Event()

        def keep_renewing() -> None:
            while not finished.wait(self.term.total_seconds() / RENEWALS_A_TERM):
                with suppress(SQLAlchemyError):
                    if not self.take():
                        log.warning("Another process has taken over %s", self.name)
                        on_lost()
                        return

        renewer = threading.Thread(target=keep_renewing, name=f"lease-{self.name}", daemon=True)
        renewer.start()
        try:
            yield
        finally:
            finished.set()
            renewer.join()
            with suppress(SQLAlchemyError), self._engine.begin() as connection:
                connection.execute(delete(LeaseRow).filter_by(name=self.name, holder=self._holder))
