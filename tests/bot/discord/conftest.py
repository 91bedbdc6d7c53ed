import logging

import pytest
from discord.backoff import ExponentialBackoff

from bot.discord.bot import DiscordBot
from bot.discord.gateway import Gateway
from tests.fakes.core import ScriptedCore, serving, soon
from tests.fakes.discord import FakeDiscord


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """Between sessions, where the real Discord wants five seconds."""

    async def at_once(*_args, **_kwargs):
        pass

    monkeypatch.setattr(Gateway, "before_identify_hook", at_once)
    monkeypatch.setattr(ExponentialBackoff, "delay", lambda _self: 0)
    monkeypatch.setattr("bot.discord.bot.RETRY_S", 0)


@pytest.fixture
def core(engine):
    return ScriptedCore(engine)


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
async def server(discord):
    return await discord.add_server()


@pytest.fixture
def bot(discord):
    return DiscordBot(discord.token, discord.api_url, discord.gateway_url)


@pytest.fixture
async def running(discord, bot, core, caplog):
    async with serving(bot, core):
        await soon(discord.ready.wait())
        yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
