"""What `factstop check` does once its arguments are read."""

import asyncio
import threading
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, BinaryIO

import click
from pydantic import ValidationError

from bot.cli.common import batch_lines, echo_json, echo_reply, echo_text, line_error
from bot.core.checker import BatchLine, Checker, CheckRequest, CheckResult, RefusedError
from bot.core.compose import compose
from bot.core.groups.policy import Outcome
from bot.core.groups.rehearsal import Rehearsal

if TYPE_CHECKING:
    from bot.model_wiring import ModelParts

LINES_AT_ONCE = 64

_WOULD = {Outcome.REPLIED: "reply in the group", Outcome.REPORTED: "tell the moderators only"}


async def check_one(parts: ModelParts, request: CheckRequest, *, auto: bool, as_json: bool) -> None:
    async with parts.desk() as desk:
        try:
            result, outcome = await _check(desk, Rehearsal(desk) if auto else None, request)
        except RefusedError as refusal:
            raise click.ClickException(str(refusal)) from None
    if as_json:
        echo_json(_as_json(result, outcome))
        return
    echo_reply(compose(result))
    if outcome:
        echo_text(f"\nAuto-check would {_WOULD.get(outcome, 'keep quiet')}.")


async def check_batch(parts: ModelParts, file: BinaryIO, *, auto: bool) -> None:
    """Several lines at once, so that the models can batch them. Each is printed as soon as its turn comes."""
    loop, room, searching = asyncio.get_running_loop(), threading.Semaphore(LINES_AT_ONCE), asyncio.Lock()
    answers: asyncio.Queue[asyncio.Task[dict[str, Any]] | None] = asyncio.Queue()

    async def answer(line: bytes) -> dict[str, Any]:
        try:
            request = CheckRequest(**dict(BatchLine.model_validate_json(line)))
            # A burst would make providers refuse the later lines.
            async with searching if parts.providers and request.evidence is None and not auto else nullcontext():
                return _as_json(*await _check(desk, rehearsal, request))
        except ValidationError as error:
            return line_error(line, error)
        except RefusedError as refusal:
            return {"error": str(refusal)}

    def start(line: bytes) -> None:
        answers.put_nowait(asyncio.create_task(answer(line)))

    def read() -> None:
        try:
            for line in batch_lines(file):
                room.acquire()
                loop.call_soon_threadsafe(start, line)
        finally:
            loop.call_soon_threadsafe(answers.put_nowait, None)

    async with parts.desk() as desk:
        rehearsal = Rehearsal(desk) if auto else None
        # A daemon, as it may be waiting for input when the command is interrupted.
        threading.Thread(target=read, daemon=True).start()
        while answering := await answers.get():
            echo_json(await answering)
            room.release()


async def _check(
    desk: Checker, rehearsal: Rehearsal | None, request: CheckRequest
) -> tuple[CheckResult, Outcome | None]:
    return await rehearsal.check(request) if rehearsal else (await desk.check(request), None)


def _as_json(result: CheckResult, outcome: Outcome | None) -> dict[str, Any]:
    return result.as_json() | ({"speak": outcome is Outcome.REPLIED} if outcome else {})
