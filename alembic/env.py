"""Runs migrations on the connection that factstop passes in."""

from alembic import context
from sqlmodel import SQLModel

import bot.store.tables  # noqa: F401
import retrieval.library.tables
import retrieval.sources.tables  # noqa: F401

connection = context.config.attributes["connection"]
# Python's SQLite driver opens no transaction for DDL, so an interrupted migration would leave half its tables.
if connection.dialect.name == "sqlite":
    connection.exec_driver_sql("BEGIN")
context.configure(connection, target_metadata=SQLModel.metadata, render_as_batch=True, transactional_ddl=True)
context.run_migrations()
