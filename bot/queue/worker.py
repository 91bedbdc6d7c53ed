"""Takes checks from the queue, and runs them on the same `Checker` that a single process uses."""

import asyncio
import logging
from contextlib import suppress

from redis.exceptions import RedisError
from structlog.contextvars import bound_contextvars
from taskiq.acks import AcknowledgeType
from taskiq.exceptions import NoResultError
from taskiq.receiver import Receiver

from bot.core.checker import Checker, CheckRequest, RefusedError
from bot.core.errors import logged
from bot.core.waiting import GRACE_S, PASSING_FAULTS, first_of
from bot.queue.transport import HEARTBEAT_S, SILENCE_S, TASK, Outcome, open_broker, post_key

RECONNECT_S = 1.0

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, redis_url: str, at_once: int) -> None:
        self._broker, self._redis = open_broker(redis_url)
        self._at_once = at_once

    async def serve(self, checker: Checker, stop: asyncio.Event) -> None:
        """Until `stop` is set. What is not finished `GRACE_S` later is handed back."""
        out_of_time = asyncio.Event()

        async def take(ticket: str) -> str:
            return await self._take(ticket, checker, out_of_time)

        async def count_down() -> None:
            await stop.wait()
            await asyncio.sleep(GRACE_S)
            out_of_time.set()

        self._broker.register_task(take, TASK)
        counting = asyncio.create_task(count_down())
        try:
            while not stop.is_set():
                await self._listen(stop)
        finally:
            counting.cancel()
            await self._broker.shutdown()

    async def _listen(self, stop: asyncio.Event) -> None:
        # The bot sends a lost check again. Taskiq would redeliver it only when another ticket came.
        receiver = Receiver(self._broker, max_async_tasks=self._at_once, ack_type=AcknowledgeType.WHEN_RECEIVED)
        try:
            await receiver.listen(stop)
        except* RedisError, OSError:
            log.warning("Redis is away; trying again")
            await first_of(stop, timeout_s=RECONNECT_S)

    async def _take(self, ticket: str, checker: Checker, out_of_time: asyncio.Event) -> str:
        post = await self._redis.set(post_key(ticket), "", xx=True, get=True, ex=SILENCE_S)
        if not isinstance(post, bytes | str) or not post:
            raise NoResultError
        checking = asyncio.create_task(_outcome(checker, post))
        while not (checking.done() or out_of_time.is_set()):
            await first_of(checking, out_of_time, timeout_s=HEARTBEAT_S)
            if not checking.done():
                with suppress(RedisError, OSError):
                    await self._redis.expire(post_key(ticket), SILENCE_S)
        outcome = checking.result() if checking.done() else Outcome(may_pass=True)
        checking.cancel()
        return outcome.model_dump_json()


async def _outcome(checker: Checker, post: bytes | str) -> Outcome:
    """Raises nothing, as Taskiq would log and store the error's message."""
    with logged("A check"):
        request = CheckRequest.model_validate_json(post)
        try:
            with bound_contextvars(check=request.id):
                result = await checker.check(request)
                log.info("Checked: %s", result.verdict)
                return Outcome(result=result)
        except RefusedError as refusal:
            return Outcome(refusal=str(refusal))
        except PASSING_FAULTS:
            return Outcome(may_pass=True)
    return Outcome()
