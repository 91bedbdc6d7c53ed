import pytest

from bot.discord import delivery
from bot.discord.bot import DiscordBot
from tests.fakes.core import ScriptedCore, serving
from tests.fakes.discord import FakeDiscord


@pytest.fixture
def core():
    return ScriptedCore()


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setattr(delivery, "RETRY_PAUSES_S", (0, 0))
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def bot(discord, core):
    return DiscordBot(discord.token, discord.api_url, discord.gateway_url)


@pytest.fixture
async def running(bot, core):
    async with serving(bot, core):
        yield
