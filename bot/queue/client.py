"""The `Checker` that hands each check to a worker."""

import asyncio
import logging
import time
from contextlib import nullcontext, suppress

from cachetools import TTLCache
from redis.exceptions import RedisError
from taskiq.exceptions import SendTaskError
from taskiq.kicker import AsyncKicker
from taskiq_redis.exceptions import ResultIsMissingError

from bot.core import phrases
from bot.core.chat.inbox import MAX_CRASHES
from bot.core.checker import CheckRequest, CheckResult, RefusedError, new_id
from bot.core.errors import UnavailableError
from bot.core.language import say, speaking
from bot.queue.transport import HEARTBEAT_S, TASK, Outcome, open_broker, post_key

RESEND_S = 15  # A worker may die between reading a ticket and taking its post. A second ticket does no harm.
MAX_WAIT_S = 300
POLL_SHARE = 0.05  # Of the time waited so far.
POLL_S = (0.005, 0.5)

log = logging.getLogger(__name__)


class _WorkerDiedError(UnavailableError):
    pass


class QueuedChecker:
    """It promises nothing across a restart: a member's question is in the database until it is answered."""

    def __init__(self, redis_url: str) -> None:
        self._broker, self._redis = open_broker(redis_url)
        self._crashes: TTLCache[str, int] = TTLCache(10_000, 3600)
        self._one_suspect = asyncio.Lock()

    async def check(self, request: CheckRequest) -> CheckResult:
        crashes = self._crashes.get(request.id, 0)
        if crashes >= MAX_CRASHES:
            log.error("Check %s was under way when two workers died, and is set aside", request.id)
            with speaking(request.language):
                raise RefusedError(say(phrases.SET_ASIDE))
        try:
            # One at a time, so that a second crash tells which of them is the cause.
            async with self._one_suspect if crashes else nullcontext():
                outcome = await self._outcome(request)
        except _WorkerDiedError:
            self._crashes[request.id] = crashes + 1
            raise
        except (RedisError, SendTaskError, OSError) as error:
            raise UnavailableError(f"Redis: {type(error).__name__}") from None
        if outcome.result:
            return outcome.result
        if outcome.refusal:
            raise RefusedError(outcome.refusal)
        raise UnavailableError("The worker could not finish") if outcome.may_pass else RuntimeError("The check failed")

    async def is_reachable(self) -> bool:
        with suppress(RedisError, OSError):
            return bool(await self._redis.ping())
        return False

    async def aclose(self) -> None:
        await self._broker.shutdown()

    async def _outcome(self, request: CheckRequest) -> Outcome:
        ticket = new_id()
        await self._redis.set(post_key(ticket), request.model_dump_json(), ex=3 * RESEND_S)
        try:
            return await self._wait_for(ticket)
        except asyncio.CancelledError, UnavailableError:
            with suppress(RedisError, OSError):
                await self._redis.delete(post_key(ticket))
            raise

    async def _wait_for(self, ticket: str) -> Outcome:
        key, started = post_key(ticket), time.monotonic()
        sent_at = looked_at = 0.0
        await self._send(ticket)
        while (waited := time.monotonic() - started) < MAX_WAIT_S:
            is_gone = False
            if waited - looked_at > HEARTBEAT_S:
                looked_at, is_gone = waited, not await self._redis.exists(key)
            with suppress(ResultIsMissingError):
                finished = await self._broker.result_backend.get_result(ticket)
                if finished.is_err:  # The worker lost Redis as it took the post.
                    return Outcome(may_pass=True)
                return Outcome.model_validate_json(str(finished.return_value))
            if is_gone:
                was_restarted = (await self._redis.info("server"))["uptime_in_seconds"] <= waited + 1
                raise UnavailableError("Redis was restarted") if was_restarted else _WorkerDiedError
            if waited - sent_at > RESEND_S and await self._redis.strlen(key):
                sent_at = waited
                await self._redis.expire(key, 3 * RESEND_S)
                await self._send(ticket)
            await asyncio.sleep(min(max(waited * POLL_SHARE, POLL_S[0]), POLL_S[1]))
        raise UnavailableError("No worker has answered")

    async def _send(self, ticket: str) -> None:
        await AsyncKicker[[str], str](TASK, self._broker, {}).with_task_id(ticket).kiq(ticket)
