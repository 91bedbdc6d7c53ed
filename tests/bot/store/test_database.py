import pytest
from alembic import command
from sqlalchemy import text
from sqlmodel import Session, select

from bot.core.checker import CheckRequest, CheckResult, Platform
from bot.core.errors import StartError
from bot.settings import load_settings
from bot.store.checks import CheckStore
from bot.store.database import alembic_config, open_database
from bot.store.tables import VoteRow
from inference.labels import Verdict


@pytest.fixture
def engine(home):
    engine = open_database(load_settings())
    yield engine
    engine.dispose()


def test_the_migrations_make_the_tables_that_the_code_declares(engine):
    with engine.begin() as connection:
        assert command.check(alembic_config(connection)) is None


async def test_a_member_has_one_vote_which_outlives_a_restart(engine):
    store = CheckStore(engine)
    check_id = await store.save(CheckRequest(text="Tea\0"), CheckResult(verdict=Verdict.FALSE, claims=["Tea"]), "m")
    for helpful in (True, False):
        assert await store.cast(check_id, Platform.DISCORD, 2**62, helpful=helpful)
    assert not await store.cast("0" * 32, Platform.DISCORD, 1, helpful=True)
    reopened = open_database(load_settings())
    with Session(reopened) as session:
        assert session.exec(select(VoteRow.member_id, VoteRow.helpful)).all() == [(2**62, False)]
    reopened.dispose()


def test_a_database_from_a_later_release_is_left_alone(engine):
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StartError, match="newer factstop"):
        open_database(load_settings())


@pytest.mark.parametrize("url", ["nonsense", "unknown://user:hunter2@host/name"])
def test_a_bad_address_is_named_without_its_password(home, monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(StartError, match="DATABASE_URL") as caught:
        open_database(load_settings())
    assert "hunter2" not in str(caught.value)
