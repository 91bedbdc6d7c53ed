import pytest

from bot.telegram import delivery
from bot.telegram.bot import TelegramBot
from tests.fakes.core import ScriptedCore, serving
from tests.fakes.telegram import FakeTelegram


@pytest.fixture
def core():
    return ScriptedCore()


@pytest.fixture
async def telegram(monkeypatch):
    # Without it the library warns about its own use of retry_after.
    monkeypatch.setenv("PTB_TIMEDELTA", "1")
    monkeypatch.setattr(delivery, "RETRY_PAUSES_S", (0, 0))
    async with FakeTelegram() as fake:
        yield fake


@pytest.fixture
def bot(telegram, core):
    return TelegramBot(telegram.token, telegram.api_url)


@pytest.fixture
async def running(bot, core):
    async with serving(bot, core):
        yield
