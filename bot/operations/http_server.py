"""Serves the console, the probes and the webhook inside the running event loop."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from fastapi import FastAPI

from bot.core.errors import StartError
from bot.settings import Settings

CLOSE_S = 2

log = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The process stops the bots first."""
        yield


@asynccontextmanager
async def serving_http(app: FastAPI, settings: Settings, *, is_needed: bool) -> AsyncIterator[None]:
    """Unless it `is_needed`, a port that is taken does not keep the bots from running."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server(
            (settings.host, settings.port), family=family, dualstack_ipv6=settings.host == "::"
        )
    except OSError as error:
        problem = f"Cannot listen on {settings.host}:{settings.port} ({error.strerror}). Check PORT and FACTSTOP_HOST."
        if is_needed:
            raise StartError(problem) from None
        log.warning("%s Running without the console.", problem)
        yield
        return
    # asyncio sets this only on sockets of its own making. Without it every page waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # No access log: a sign-in link is a secret.
    server = _Server(
        uvicorn.Config(app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=CLOSE_S)
    )
    serving = asyncio.create_task(server.serve([listener]))
    log.info("The console is at %s. `factstop console` prints a link to sign in.", settings.console_url)
    try:
        yield
    finally:
        server.should_exit = True
        await serving
