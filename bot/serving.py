"""`factstop run`: both bots and the scheduled sync, on one set of models."""

import asyncio
import logging
import signal

from bot.bots import bots_with_tokens
from bot.core.conversation import Conversation
from bot.jobs.sync import syncing_in_background
from bot.wiring import Parts

log = logging.getLogger(__name__)


async def serve(parts: Parts) -> None:
    """Runs until SIGINT or SIGTERM. If one bot fails, the other finishes its checks and the error is raised."""
    async with parts.pipeline() as pipeline:
        parts.library.warm_up()
        log.info("Models are loaded (%s)", parts.runtime)
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for stopping in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stopping, lambda *_: loop.call_soon_threadsafe(stop.set))
        bots, conversation = bots_with_tokens(parts.settings), Conversation(pipeline, parts.store)
        with syncing_in_background(parts.settings, parts.library):
            running = [asyncio.create_task(bot.serve(conversation, stop)) for bot in bots.values()]
            await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            stop.set()
            await asyncio.wait(running)
        await asyncio.gather(*running)
