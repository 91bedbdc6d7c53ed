"""Opens the database and brings its tables up to date."""

import re
import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock
from sqlalchemy import Connection, Engine, create_engine, event
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.core.errors import StartError
from bot.settings import Settings, reveal

SQLITE_BUSY_MS = 30_000

_PACKAGED = Path(__file__).with_name("migrations")
# In a checkout they lie at the top, where the wheel cannot have them.
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "alembic"


def open_database(settings: Settings) -> Engine:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        engine = _engine(reveal(settings.database_url) or f"sqlite:///{settings.home / 'factstop.db'}")
        # Two commands may well be started together on a new database.
        with FileLock(settings.home / "migrate.lock"), engine.begin() as connection:
            command.upgrade(alembic_config(connection), "head")
    except OSError as error:
        raise StartError(f"Cannot write to {settings.home} ({error.strerror}). Set FACTSTOP_HOME.") from None
    except DBAPIError as error:
        raise StartError(f"Cannot open the database ({error.orig}). Check DATABASE_URL and FACTSTOP_HOME.") from None
    except CommandError as error:
        raise StartError(f"The database is from a newer factstop ({error}). Upgrade factstop.") from None
    return engine


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _engine(url: str) -> Engine:
    try:
        # Hidden parameters keep posts out of logged errors.
        engine = create_engine(
            re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", url), hide_parameters=True, pool_pre_ping=True
        )
    except (ArgumentError, ImportError, ValueError):
        raise StartError("DATABASE_URL must look like sqlite:///file.db or postgresql://user@host/name.") from None
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # With a write-ahead log, checks read on while an import writes.
    for pragma in (f"busy_timeout={SQLITE_BUSY_MS}", "journal_mode=WAL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
