"""The little SQL that differs between SQLite and PostgreSQL."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import batched
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import SQLModel, select

from retrieval.library.tables import CounterRow

LAST_ENTRY_ID = "last_entry_id"
REVISION = "revision"
VALUES_IN_A_LIST = 5000


def table_of(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


def in_batches[Value](values: Iterable[Value]) -> Iterator[tuple[Value, ...]]:
    """For IN, as a database takes only so many values in one statement."""
    return batched(values, VALUES_IN_A_LIST, strict=False)


def _insert(connection: Connection, model: type[SQLModel]) -> postgresql.Insert | sqlite.Insert:
    return postgresql.insert(model) if connection.dialect.name == "postgresql" else sqlite.insert(model)


def upsert(connection: Connection, model: type[SQLModel], rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        statement, table = _insert(connection, model), table_of(model)
        values = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
        connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values), rows)


def insert_new(
    connection: Connection,
    row: SQLModel,
    *,
    or_set: Mapping[str, Any] | None = None,
    where: ColumnElement[bool] | None = None,
) -> bool:
    """Inserts the row. If its key is taken, sets `or_set` on that row `where` it holds. Whether anything changed."""
    statement, key = _insert(connection, type(row)).values(row.model_dump()), list(table_of(type(row)).primary_key)
    if or_set:
        statement = statement.on_conflict_do_update(index_elements=key, set_=dict(or_set), where=where)
    else:
        statement = statement.on_conflict_do_nothing()
    return connection.execute(statement.returning(*key)).first() is not None


def revision(connection: Connection) -> int:
    """Rises with every change that could alter an answer, so that a process knows when to look again."""
    return connection.scalar(select(CounterRow.value).where(CounterRow.name == REVISION)) or 0


def mark_changed(connection: Connection) -> None:
    insert_new(connection, CounterRow(name=REVISION, value=1), or_set={"value": CounterRow.value + 1})


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """A transaction that no other writer of records overlaps, in any process. Keep it short."""
    with engine.begin() as connection:
        # Writing the counter's row, even unchanged, locks it until the commit.
        insert_new(connection, CounterRow(name=LAST_ENTRY_ID, value=0), or_set={"value": CounterRow.value})
        mark_changed(connection)
        yield connection
