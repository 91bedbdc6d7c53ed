"""Starts and stops the Discord bot."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.core.conversation import Conversation
from bot.core.errors import StartError
from bot.core.waiting import first_of
from bot.discord.client import Client
from bot.discord.delivery import REQUEST_ERRORS

log = logging.getLogger(__name__)

START_S = 30.0
GRACE_S = 20.0  # Hosts kill a process 30 s after asking it to stop.

_AUTHENTICATION_FAILED = 4004
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Open your application at https://discord.com/developers/applications, "
    "press Reset Token on its Bot page, and copy the new token."
)
_UNREACHABLE = "Could not reach Discord ({}). Check this machine's network and firewall, then try again."


class DiscordBot:
    def __init__(self, token: str, api_url: str | None = None, gateway_url: str | None = None) -> None:
        """`api_url` ends in the version, as in `/api/v10`. discord.py keeps both addresses for the whole process."""
        # Its debug lines hold whole messages and interaction tokens.
        logging.getLogger("discord").setLevel(logging.WARNING)
        # Warnings that voice libraries are missing, which this bot has no use for.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        if api_url:
            Route.BASE = api_url.rstrip("/")
        if gateway_url:
            DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway_url)
        self._token = token.strip()

    async def probe(self) -> str:
        """The bot's name. Opens no gateway session, so it is safe beside a running bot."""
        client = discord.Client(intents=discord.Intents(guilds=True))
        async with self._logged_in(client):
            return str(client.user)

    async def serve(self, conversation: Conversation, stop: asyncio.Event) -> None:
        """Answers until `stop` is set. Raises `StartError` if it cannot start, or if the token is revoked later."""
        client = Client(conversation)
        async with self._logged_in(client):
            gateway = asyncio.create_task(client.connect())
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(None) as grace, client.tasks:
                        publishing = client.tasks.create_task(_publish_commands(client))
                        await first_of(gateway, stop, client.connected, timeout_s=START_S)
                        if client.connected.is_set():
                            await first_of(gateway, stop)
                        publishing.cancel()
                        # The gateway stays open meanwhile: Discord never repeats a message that a bot missed.
                        grace.reschedule(asyncio.get_running_loop().time() + GRACE_S)
            finally:
                gateway.cancel()
                [ending] = await asyncio.gather(gateway, return_exceptions=True)
        if not stop.is_set():
            raise _gateway_error(ending)

    @asynccontextmanager
    async def _logged_in(self, client: discord.Client) -> AsyncIterator[None]:
        if not self._token.isprintable():  # It could not be sent as a header.
            raise StartError(_REJECTED)
        async with client:
            try:
                await asyncio.wait_for(client.login(self._token), START_S)
            except discord.LoginFailure:
                raise StartError(_REJECTED) from None
            except REQUEST_ERRORS as error:
                raise StartError(_UNREACHABLE.format(type(error).__name__)) from None
            yield


async def _publish_commands(client: Client) -> None:
    try:
        await client.tree.sync()
    except REQUEST_ERRORS as error:
        log.warning("Could not publish the slash commands (%s). Posts are still checked.", type(error).__name__)


def _gateway_error(ending: BaseException | None) -> StartError:
    if not isinstance(ending, discord.ConnectionClosed):
        return StartError(_UNREACHABLE.format("no answer from its gateway"))
    if ending.code == _AUTHENTICATION_FAILED:
        return StartError(_REJECTED)
    return StartError(_UNREACHABLE.format(f"its gateway closed with code {ending.code}"))
