"""The little SQL that differs between SQLite and PostgreSQL."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import SQLModel

from retrieval.library.tables import CounterRow

LAST_ENTRY_ID = "last_entry_id"


def table_of(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


def _insert(connection: Connection, model: type[SQLModel]) -> postgresql.Insert | sqlite.Insert:
    return postgresql.insert(model) if connection.dialect.name == "postgresql" else sqlite.insert(model)


def upsert(connection: Connection, model: type[SQLModel], rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        statement, table = _insert(connection, model), table_of(model)
        values = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
        connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=values), rows)


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """A transaction that no other writer of records overlaps, in any process. Keep it short."""
    with engine.begin() as connection:
        # Writing the counter's row, even unchanged, locks it until the commit.
        statement = _insert(connection, CounterRow).values(name=LAST_ENTRY_ID, value=0)
        connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_={"value": CounterRow.value}))
        yield connection
