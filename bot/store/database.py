"""Opens the database and brings its tables up to date."""

import atexit
import re
import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock
from sqlalchemy import Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.core.errors import StartError
from bot.settings import Settings, reveal

SQLITE_FILE = "factstop.db"
SQLITE_BUSY_MS = 30_000
CONNECT_S = 5
MIGRATION_LOCK = 0xFAC75709  # Any number that no other program on the server uses.

_PRAGMAS = (
    f"busy_timeout={SQLITE_BUSY_MS}",
    "foreign_keys=ON",
    "journal_mode=WAL",  # Checks read on while an import writes.
    "secure_delete=ON",  # What is erased is overwritten.
    "journal_size_limit=4000000",  # And does not linger in the tail of a log that an import has stretched.
)
_PACKAGED = Path(__file__).with_name("migrations")
# In a checkout they lie at the top, where the wheel cannot have them.
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "alembic"


def open_database(settings: Settings) -> Engine:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        engine = _engine(reveal(settings.database_url) or f"sqlite:///{settings.home / SQLITE_FILE}")
        # Two commands may well be started together on a new database.
        with FileLock(settings.home / "migrate.lock"), engine.begin() as connection:
            if engine.dialect.name == "postgresql":
                connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            command.upgrade(alembic_config(connection), "head")
    except OSError as error:
        raise StartError(f"Cannot write to {settings.home} ({error.strerror}). Set FACTSTOP_HOME.") from None
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        setting = "DATABASE_URL, and that its server is up" if settings.database_url else settings.home / SQLITE_FILE
        raise StartError(f"Cannot open the database ({cause}). Check {setting}.") from None
    except CommandError as error:
        raise StartError(f"The database is from a newer factstop ({error}). Upgrade factstop.") from None
    return engine


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _engine(url: str) -> Engine:
    # The rest of the password would be taken for the host: looked up, and shown in the error.
    if re.match(r"[\w+]+://[^:/]*:[^@]*@.*@", url):
        raise StartError("DATABASE_URL has a second @. In a password, write it as %40.")
    try:
        address = make_url(re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", url))
        is_server = address.get_backend_name() == "postgresql"
        if is_server:
            address = address.set(query={"connect_timeout": str(CONNECT_S), **address.query})
        elif address.database in (None, "", ":memory:"):  # Each thread would get an empty one of its own.
            raise ValueError
        # Hidden parameters keep posts out of logged errors.
        engine = create_engine(address, hide_parameters=True, pool_pre_ping=is_server)
    except ArgumentError, ImportError, ValueError:
        raise StartError("DATABASE_URL must look like sqlite:///file.db or postgresql://user@host/name.") from None
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
    _close_at_exit(engine)
    event.listen(engine, "engine_disposed", _close_at_exit)  # Which gives it a new pool.
    return engine


def _close_at_exit(engine: Engine) -> None:
    """SQLAlchemy leaves a dropped engine's connections open, and both drivers warn of that."""
    atexit.register(engine.pool.dispose)


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
