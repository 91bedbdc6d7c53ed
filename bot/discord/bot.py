"""Starts and stops the Discord bot, and keeps it connected."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import discord
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.core.chat.conversation import OpenConversation
from bot.core.chat.messenger import UndeliverableError
from bot.core.checker import Platform
from bot.core.errors import StartError, UnavailableError
from bot.core.waiting import first_of, patiently
from bot.discord.faults import NETWORK_ERRORS, requesting
from bot.discord.gateway import Gateway, Handlers
from bot.discord.messenger import DiscordMessenger

PROBE_S = 30.0
RETRY_S = 2.0
# The steps of a stop, 24 s in all. Hosts kill a process 30 s after asking it to stop.
ANSWERS_S, ACKNOWLEDGING_S, CLOSING_S, SAVING_S = 17.0, 1.5, 2.0, 3.5

_AUTHENTICATION_FAILED = 4004
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Open your application at https://discord.com/developers/applications, "
    "press Reset Token on its Bot page, and copy the new token."
)
_UNREACHABLE = "Could not reach Discord ({}). Check this machine's network and firewall, then try again."

log = logging.getLogger(__name__)


class DiscordBot:
    platform = Platform.DISCORD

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
        try:
            async with asyncio.timeout(PROBE_S), _closing(await self._log_in(_rest_client)) as client:
                return str(client.user)
        except (UnavailableError, TimeoutError) as error:
            raise StartError(_UNREACHABLE.format(str(error) or "no answer")) from None

    async def serve(self, open_conversation: OpenConversation, stop: asyncio.Event) -> None:
        """Answers until `stop` is set. Outages are waited out; a rejected token raises `StartError`."""
        starting = asyncio.create_task(patiently(lambda: self._log_in(_rest_client), math.inf))
        try:
            await first_of(starting, stop)
        finally:
            starting.cancel()
            await asyncio.wait([starting])
        if starting.cancelled():
            return
        async with _closing(starting.result()) as client, AsyncExitStack() as talking:
            messenger = DiscordMessenger(client)
            flags = client.application_flags
            messenger.sees_content = flags.gateway_message_content or flags.gateway_message_content_limited
            handlers = Handlers(await talking.enter_async_context(open_conversation(messenger)), messenger)
            listening = asyncio.create_task(self._listen(handlers))
            try:
                await first_of(listening, stop)
            finally:
                await _wind_down(handlers, talking, listening)
        if listening.done() and not listening.cancelled():
            listening.result()

    async def _listen(self, handlers: Handlers) -> None:
        """discord.py resumes and reconnects by itself. This starts afresh whenever it gives up."""
        # A thousand new sessions in a day would cost the bot its token.
        backoff = ExponentialBackoff()
        while True:
            gateway = await patiently(lambda: self._log_in(lambda: Gateway(handlers)), math.inf)
            async with _closing(gateway):
                try:
                    await gateway.connect()
                except discord.PrivilegedIntentsRequired:
                    log.warning("Discord refused the message-content intent, so auto-check sees nothing")
                    handlers.messenger.sees_content = False
                except (discord.GatewayNotFound, *NETWORK_ERRORS):
                    log.warning("Could not ask Discord for its gateway")
                    await asyncio.sleep(RETRY_S)  # No session was begun.
                    continue
                except Exception as error:
                    if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
                        raise StartError(_REJECTED) from None
                    log.warning("The connection to Discord ended (%s), and is made anew", type(error).__name__)
            await asyncio.sleep(backoff.delay())

    async def _log_in[AnyClient: discord.Client](self, make: Callable[[], AnyClient]) -> AnyClient:
        """With a new client each time, as a failed login leaves its own half open."""
        if not self._token.isprintable():  # It could not be sent as a header.
            raise StartError(_REJECTED)
        client = make()
        async with AsyncExitStack() as on_failure:
            await on_failure.enter_async_context(client)
            try:
                with requesting(client):
                    await client.login(self._token)
            except discord.LoginFailure:
                raise StartError(_REJECTED) from None
            except (UnavailableError, UndeliverableError) as error:
                log.warning("Could not log in to Discord (%s)", error)
                raise UnavailableError(str(error)) from None
            on_failure.pop_all()
        return client


@asynccontextmanager
async def _closing[AnyClient: discord.Client](client: AnyClient) -> AsyncIterator[AnyClient]:
    try:
        yield client
    finally:
        await client.close()


def _rest_client() -> discord.Client:
    intents = discord.Intents(guilds=True)
    return discord.Client(intents=intents, allowed_mentions=discord.AllowedMentions.none(), max_messages=None)


async def _wind_down(handlers: Handlers, talking: AsyncExitStack, listening: asyncio.Task[None]) -> None:
    """The gateway stays open while answers are finished: what arrives is saved for the next process."""
    handlers.messages.is_overhearing = False
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(talking.aclose(), ANSWERS_S)
        await handlers.events.wait(ACKNOWLEDGING_S)
    finally:
        listening.cancel()
        await asyncio.wait([listening], timeout=CLOSING_S)
        handlers.chores.cancel()
        await handlers.events.wait(SAVING_S)
        handlers.events.cancel()
