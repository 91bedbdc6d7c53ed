import gc
from datetime import timedelta

import pytest
from alembic import command
from sqlalchemy import text
from sqlmodel import Session, select

from bot.core.checker import key_of
from bot.core.errors import StartError
from bot.jobs.retention import enforce_retention
from bot.settings import load_settings
from bot.store import database as opening
from bot.store.access import now
from bot.store.database import alembic_config, open_database
from bot.store.tables.checks import CheckRow, EvidenceRow, VoteRow
from retrieval.library.tables import FactCheckRow
from tests.fakes.search import refusing_url

pytestmark = pytest.mark.both_databases

FIRST_RELEASE = [
    """INSERT INTO post_check (id, created_at, platform, text, claims, about, verdict, basis, confidence, available,
    model)
    VALUES ('c1', '2020-01-02 03:04:05', 'telegram', 'Tea cures flu!', '["Tea cures flu"]', 'Tea cures flu', 'false',
    'evidence', 0.9, 8, 'm')""",
    "INSERT INTO check_evidence VALUES ('c1', 0, 'disputes', 'It does not', '', 'https://a.example', NULL)",
    "INSERT INTO vote VALUES ('c1', 'telegram', 4611686018427387904, FALSE, '2020-01-02 03:04:06')",
    "INSERT INTO library_fact_check VALUES ('k', 'p', 'u', 'Tea', 'Checks', 'False', '', '', NULL, '', FALSE)",
]


def test_the_migrations_make_the_tables_that_the_code_declares(engine):
    with engine.begin() as connection:
        assert command.check(alembic_config(connection)) is None


def test_the_first_releases_rows_open_whole_and_get_a_full_retention_period(database, monkeypatch):
    upgrade = command.upgrade
    with monkeypatch.context() as earlier:
        earlier.setattr(opening.command, "upgrade", lambda config, _: upgrade(config, "0001"))
        engine = open_database(load_settings())
    with engine.begin() as connection:
        for statement in FIRST_RELEASE:
            connection.execute(text(statement.replace(":", "\\:")))
    engine.dispose()

    engine = open_database(load_settings())
    assert enforce_retention(engine, 30, now() + timedelta(days=29)) == 0
    with Session(engine) as session:
        check, item, vote, fact_check = (
            session.exec(select(table)).one() for table in (CheckRow, EvidenceRow, VoteRow, FactCheckRow)
        )
    assert (check.text, check.claims, check.links) == ("Tea cures flu!", ["Tea cures flu"], [])
    assert (check.is_private, check.claim_key) == (True, key_of("tea cures flu"))
    assert (item.title, vote.member_id, vote.should_be, fact_check.claim) == ("It does not", 2**62, None, "Tea")
    assert enforce_retention(engine, 30, now() + timedelta(days=31)) == 1
    engine.dispose()


def test_a_database_from_a_later_release_is_left_alone(engine):
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StartError, match="newer factstop"):
        open_database(load_settings())


@pytest.mark.parametrize("url", ["nonsense", "sqlite://", "unknown://user:hunter2@host/name"])
def test_a_bad_address_is_named_without_its_password(home, monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(StartError, match="DATABASE_URL") as caught:
        open_database(load_settings())
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(("password", "advice"), [("hunter2", "server is up"), ("a@/hunter2", "%40")])
def test_a_server_that_cannot_be_reached_is_one_line_without_the_password(home, monkeypatch, password, advice):
    with refusing_url() as url:
        monkeypatch.setenv("DATABASE_URL", url.replace("http://", f"postgres://user:{password}@"))
        with pytest.raises(StartError, match=advice) as caught:
            open_database(load_settings())
    assert not any(words in str(caught.value) for words in ("hunter2", "\n"))


def test_a_dropped_engine_leaves_no_connection_to_the_garbage_collector(home, recwarn):
    engine = open_database(load_settings())
    with engine.connect():
        engine.dispose()
        engine.connect().close()
    del engine
    gc.collect()
    assert not [each for each in recwarn if each.category is ResourceWarning]
