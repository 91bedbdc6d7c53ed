import pytest

from bot.core.checker import Platform
from tests.fakes.core import ScriptedCore
from tests.fakes.messenger import RecordingMessenger


@pytest.fixture
async def core(engine):
    core = ScriptedCore(engine)
    yield core
    await core.desk.aclose()


@pytest.fixture
def chat():
    return RecordingMessenger()


@pytest.fixture
def opened(core, chat):
    """As one more process would."""
    return lambda: core.opener(Platform.TELEGRAM)(chat)


@pytest.fixture
async def bot(opened):
    async with opened() as conversation:
        yield conversation
