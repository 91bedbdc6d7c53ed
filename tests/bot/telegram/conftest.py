import pytest

from bot.telegram.bot import TelegramBot
from tests.fakes.core import ScriptedCore, serving
from tests.fakes.telegram import FakeTelegram


@pytest.fixture
def core(engine):
    return ScriptedCore(engine)


@pytest.fixture
async def telegram():
    async with FakeTelegram() as fake:
        yield fake


@pytest.fixture
def bot(telegram):
    return TelegramBot(telegram.token, telegram.api_url)


@pytest.fixture
async def running(bot, core):
    async with serving(bot, core):
        yield
