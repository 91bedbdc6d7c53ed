import asyncio
from contextlib import suppress

from bot.core.errors import UnavailableError
from bot.core.waiting import every, in_background
from tests.fakes.core import soon, until


async def test_background_work_ends_even_if_it_swallows_a_cancellation():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            started.append(asyncio.current_task())
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def use():
        async with in_background(stubborn()):
            await until(lambda: started)

    started = []
    await soon(use())
    assert started[0].cancelled()


async def test_each_outage_is_one_line_in_the_log(caplog):
    is_away = [True, True, True, False, True, True]

    async def step():
        if is_away and is_away.pop():
            raise UnavailableError

    async with in_background(every(0, step)):
        await until(lambda: not is_away)
    assert [record.levelname for record in caplog.records] == ["WARNING"] * 2
