import pytest

from bot.settings import load_settings
from tests.fakes.core import ScriptedCore
from tests.fakes.review import Visitor


@pytest.fixture
def core(engine):
    return ScriptedCore(engine)


@pytest.fixture
async def stranger(engine, core):
    async with Visitor(load_settings(), engine, core.desk) as visitor:
        yield visitor


@pytest.fixture
async def maintainer(stranger):
    await stranger.sign_in()
    return stranger
