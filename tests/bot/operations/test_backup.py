import pytest
from sqlmodel import Session, SQLModel

from bot.core.checker import CheckRequest
from bot.core.errors import StartError
from bot.operations.backup import back_up, restore
from bot.settings import load_settings
from bot.store.access import now
from bot.store.leases import Lease
from bot.store.tables.corrections import CorrectionRow
from tests.fakes.core import CLAIM, ScriptedCore

pytestmark = pytest.mark.both_databases


def everything(engine):
    with engine.connect() as connection:
        return [connection.execute(table.select()).all() for table in SQLModel.metadata.sorted_tables]


def correct(engine, **fields):
    with Session(engine) as session, session.begin():
        session.add(
            CorrectionRow(
                claim="Té", claim_key="k", label="true", evidence=[{"title": "A"}], approved_at=now(), **fields
            )
        )


async def test_a_backup_restores_every_row_and_only_when_told_to_replace(engine, tmp_path):
    settings, file, desk = load_settings(), tmp_path / "backup.db", ScriptedCore(engine).desk
    await desk.check(CheckRequest(text=CLAIM))
    correct(engine, id=1)
    before = everything(engine)
    assert back_up(settings, engine, file) == sum(map(len, before))
    assert file.stat().st_mode & 0o077 == 0
    await desk.check(CheckRequest(text="Later"))
    with pytest.raises(StartError, match="exists"):
        back_up(settings, engine, file)
    with pytest.raises(StartError, match="--replace"):
        restore(settings, engine, file, replace=False)
    restore(settings, engine, file, replace=True)
    assert everything(engine) == before
    correct(engine)


async def test_a_bad_file_or_a_running_bot_changes_nothing(engine, tmp_path):
    settings, file = load_settings(), tmp_path / "backup.db"
    back_up(settings, engine, file)
    correct(engine)
    Lease(engine, "telegram").take()
    before, whole = everything(engine), file.read_bytes()
    for content, words in [(whole, "Stop it"), (b"", "not a"), (b"words", "not a"), (whole[:9000], "damaged")]:
        file.write_bytes(content)
        with pytest.raises(StartError, match=words):
            restore(settings, engine, file, replace=True)
    assert everything(engine) == before
