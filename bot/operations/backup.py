"""Copies the whole database to one SQLite file and back, whichever kind of database it is."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, Table, create_engine, func, inspect, select
from sqlalchemy.exc import DatabaseError
from sqlmodel import SQLModel, col

from bot.core.errors import StartError
from bot.settings import Settings
from bot.store.access import now
from bot.store.database import SQLITE_FILE, open_database
from bot.store.tables.checks import CheckRow
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.groups import GroupRow
from bot.store.tables.operations import LeaseRow
from retrieval.library.sql import table_of
from retrieval.library.tables import ActivityRow, FactCheckRow, PassageRow

BATCH_ROWS = 2000
_OF_RUNNING_PROCESSES = (LeaseRow, ActivityRow)


def back_up(settings: Settings, engine: Engine, path: Path) -> int:
    """One moment's state, taken while the bots run. Counts the rows."""
    if path.exists():
        raise StartError(f"{path} exists. Choose a new name.")
    if not path.parent.is_dir():
        raise StartError(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        with _sqlite_in(settings, Path(folder)) as copy, engine.connect() as source, copy.begin() as target:
            if engine.dialect.name == "sqlite":
                source.exec_driver_sql("BEGIN")
            else:
                source.execution_options(isolation_level="REPEATABLE READ")
            rows = _copy(source, target)
        finished = Path(folder) / SQLITE_FILE
        finished.chmod(0o600)
        finished.rename(path)
    return rows


def restore(settings: Settings, engine: Engine, path: Path, *, replace: bool) -> int:
    """All or nothing. A backup from an earlier release is migrated on the way, and is itself left as it is."""
    with tempfile.TemporaryDirectory(dir=settings.home) as folder:
        _refuse_unless_backup(Path(shutil.copyfile(path, Path(folder) / SQLITE_FILE)), path)
        with _sqlite_in(settings, Path(folder)) as copy, copy.connect() as source, engine.begin() as target:
            if target.scalar(select(col(LeaseRow.name)).where(col(LeaseRow.until) > now())):
                raise StartError("factstop is running on this database. Stop it and its workers first.")
            if not replace and _holds_data(target):
                raise StartError("This database holds data already. Add --replace to erase that and restore.")
            rows = _copy(source, target)
            if engine.dialect.name == "postgresql":
                _catch_sequences_up(target)
    return rows


@contextmanager
def _sqlite_in(settings: Settings, folder: Path) -> Iterator[Engine]:
    engine = open_database(settings.apart_in(folder))
    try:
        yield engine
    finally:
        engine.dispose()


def _refuse_unless_backup(copy: Path, named: Path) -> None:
    engine = create_engine(f"sqlite:///{copy}")
    try:
        with engine.connect() as connection:
            is_ours = inspect(connection).has_table(table_of(CheckRow).name)
            is_whole = is_ours and connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
    except DatabaseError:
        is_whole = False
    finally:
        engine.dispose()
    if not is_whole:
        raise StartError(f"{named} is not a factstop backup, or is damaged. Nothing was changed.")


def _tables() -> list[Table]:
    passing = [table_of(model) for model in _OF_RUNNING_PROCESSES]
    return [table for table in SQLModel.metadata.sorted_tables if table not in passing]


def _copy(source: Connection, target: Connection) -> int:
    for table in reversed(_tables()):
        target.execute(table.delete())
    rows = 0
    for table in _tables():
        for batch in source.execute(table.select().execution_options(yield_per=BATCH_ROWS)).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])
            rows += len(batch)
    return rows


def _holds_data(connection: Connection) -> bool:
    own_fact_checks = select(FactCheckRow).where(~col(FactCheckRow.is_summary))
    queries = [own_fact_checks, *map(select, (CheckRow, CorrectionRow, GroupRow, PassageRow))]
    return any(connection.execute(query.limit(1)).first() for query in queries)


def _catch_sequences_up(connection: Connection) -> None:
    for table in _tables():
        if (counter := table.autoincrement_column) is not None:
            following = select(func.coalesce(func.max(counter), 0) + 1).scalar_subquery()
            connection.execute(
                select(func.setval(func.pg_get_serial_sequence(table.name, counter.name), following, False))
            )
