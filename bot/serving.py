"""`factstop run`: the bots, the console and the jobs. With a queue it never imports torch."""

import asyncio
import importlib
import logging
import threading
from contextlib import AsyncExitStack, ExitStack, suppress
from functools import partial

from apscheduler.triggers.interval import IntervalTrigger

from bot.bots import Bot, bots_with_tokens
from bot.chat_wiring import open_conversation
from bot.core.chat.conversation import OpenConversation
from bot.core.checker import Checker, CheckRequest, CheckResult
from bot.core.errors import UnavailableError
from bot.core.waiting import PASSING_FAULTS, every, first_of, in_background
from bot.jobs.retention import enforce_retention
from bot.jobs.schedule import Job, scheduled
from bot.operations.http_server import serving_http
from bot.operations.metrics import Metered
from bot.operations.probes import probes
from bot.operations.signals import stop_on_signal
from bot.operations.watchdog import LOOK_EVERY_S, look_at_bot
from bot.queue.client import QueuedChecker
from bot.queue.transport import try_redis
from bot.settings import Settings, reveal
from bot.store.access import now
from bot.store.checks import CheckStore
from bot.store.leases import Lease
from bot.telegram.bot import TelegramBot
from bot.web.app import console
from bot.wiring import Parts

TRY_LEASE_EVERY_S = 1.0

log = logging.getLogger(__name__)


class _OnceLoaded:
    """Hosts want the port open within a minute, and a first start downloads the models."""

    def __init__(self) -> None:
        self.checker: Checker | None = None

    async def check(self, request: CheckRequest) -> CheckResult:
        if self.checker is None:
            raise UnavailableError("The models are still loading")
        return await self.checker.check(request)

    async def is_reachable(self) -> bool:
        return self.checker is not None


async def serve(settings: Settings) -> None:
    """Runs until SIGINT or SIGTERM. If one bot fails, the other finishes its checks and the error is raised."""
    parts, bots, stop_jobs = Parts(settings), bots_with_tokens(settings), threading.Event()
    engine, redis_url = parts.engine, reveal(settings.redis_url)
    if redis_url:
        await try_redis(redis_url)
    inner = QueuedChecker(redis_url) if redis_url else _OnceLoaded()

    async def has_database() -> bool:
        with suppress(*PASSING_FAULTS):
            await CheckStore(engine).revision()
            return True
        return False

    async with AsyncExitStack() as stack:
        if isinstance(inner, QueuedChecker):
            stack.push_async_callback(inner.aclose)
        checker = Metered(await stack.enter_async_context(parts.desk_for(inner)), parts.health)
        app = console(settings, engine, checker)
        readiness = {"database": has_database, "queue" if redis_url else "models": inner.is_reachable}
        app.include_router(probes(settings, checker, readiness))
        for bot in bots.values():
            if isinstance(bot, TelegramBot) and settings.telegram_webhook:
                app.include_router(bot.router)
        is_needed = not bots or settings.telegram_webhook or "port" in settings.model_fields_set
        await stack.enter_async_context(serving_http(app, settings, is_needed=is_needed))
        if isinstance(inner, _OnceLoaded):
            await asyncio.to_thread(importlib.import_module, "bot.model_serving")
            from bot.model_serving import running_models
            from bot.model_wiring import ModelParts

            models = ModelParts(settings)
            models.engine = engine
            inner.checker = await stack.enter_async_context(running_models(models, stop_jobs))
        stop = stop_on_signal(stop_jobs)
        retention = Job(
            "retention", IntervalTrigger(hours=1), lambda _: enforce_retention(engine, settings.retention_days, now())
        )
        await stack.enter_async_context(scheduled(engine, [retention], stop_jobs))
        await stack.enter_async_context(
            in_background(every(LOOK_EVERY_S, partial(look_at_bot, parts.health, settings.home)))
        )
        running = [
            asyncio.create_task(
                _serve_alone(
                    bot,
                    Lease(engine, bot.platform),
                    partial(open_conversation, settings, engine, checker, bot.platform),
                    stop,
                )
            )
            for bot in bots.values()
        ]
        await first_of(stop, *running)
        stop.set()
        await asyncio.gather(*running, return_exceptions=True)
    await asyncio.gather(*running)


async def _serve_alone(bot: Bot, lease: Lease, conversation: OpenConversation, stop: asyncio.Event) -> None:
    """While two deployments overlap, one of them talks to the platform and the other waits."""
    loop, has_waited = asyncio.get_running_loop(), False
    while not stop.is_set():
        with suppress(*PASSING_FAULTS):
            if await asyncio.to_thread(lease.take):
                turn_over, keeping = asyncio.Event(), ExitStack()
                keeping.enter_context(lease.kept(on_lost=partial(loop.call_soon_threadsafe, turn_over.set)))
                serving = asyncio.create_task(bot.serve(conversation, turn_over))
                try:
                    await first_of(stop, serving)
                    turn_over.set()
                    await serving
                finally:
                    await asyncio.to_thread(keeping.close)
        if not (has_waited or stop.is_set()):
            has_waited = True
            log.info("Standing by for %s: another process holds it, or the database takes no writes", bot.platform)
        await first_of(stop, timeout_s=TRY_LEASE_EVERY_S)
