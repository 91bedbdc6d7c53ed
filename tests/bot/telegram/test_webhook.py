import asyncio
import socket

import aiohttp
import pytest
import uvicorn
from fastapi import FastAPI

from bot.core.chat.inbox import Inbox
from bot.core.errors import StartError
from bot.telegram.bot import TelegramBot
from bot.telegram.webhook import MAX_UPDATE_BYTES
from tests.fakes.core import CLAIM, serving, soon, until
from tests.fakes.telegram_server import SECRET_HEADER


@pytest.fixture
async def bot(telegram):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        bot = TelegramBot(telegram.token, telegram.api_url, f"http://127.0.0.1:{listener.getsockname()[1]}/telegram")
        app = FastAPI()
        app.include_router(bot.router)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", ws="none"))
        task = asyncio.create_task(server.serve([listener]))
        await until(lambda: server.started)
        yield bot
        server.should_exit = True
        await task


async def post(telegram, body, secret=None):
    headers = {SECRET_HEADER: telegram.webhook["secret_token"] if secret is None else secret}
    async with (
        aiohttp.ClientSession() as session,
        session.post(telegram.webhook["url"], data=body, headers=headers) as answer,
    ):
        return answer.status


async def test_an_update_is_acknowledged_only_once_saved_and_answered_once(telegram, running, monkeypatch):
    reached, may_save, put = asyncio.Event(), asyncio.Event(), Inbox.put

    async def slow_put(inbox, question):
        reached.set()
        await may_save.wait()
        await put(inbox, question)

    monkeypatch.setattr(Inbox, "put", slow_put)
    question = await telegram.send(CLAIM)
    await soon(reached.wait())
    await asyncio.sleep(0.1)
    [update] = telegram.updates
    may_save.set()
    await until(lambda: not telegram.updates)
    telegram.redeliver(update)
    await telegram.answer_to(question)
    await telegram.answer_to(await telegram.send("/help"))
    assert (len(telegram.answers[question]), telegram.calls["getUpdates"]) == (1, 0)


async def test_bad_requests_are_refused(telegram, running):
    await soon(telegram.ready.wait())
    assert [await post(telegram, '{"update_id": 1}', secret) for secret in ("", "é", None)] == [403, 403, 200]
    assert {await post(telegram, body) for body in ("", "[]", "{}", '{"update_id": []}', "[" * 10**5)} == {400}
    assert await post(telegram, " " * (MAX_UPDATE_BYTES + 1)) == 413


async def test_posts_wait_while_nobody_serves_and_polling_takes_them_over(telegram, core, bot):
    async with serving(bot, core):
        await soon(telegram.ready.wait())
    assert await post(telegram, '{"update_id": 1}') == 503
    question = await telegram.send(CLAIM)
    async with serving(TelegramBot(telegram.token, telegram.api_url), core):
        await telegram.answer_to(question)


async def test_a_refused_address_names_the_setting(telegram, core):
    bot = TelegramBot(telegram.token, telegram.api_url, "http://bot.invalid/telegram")
    with pytest.raises(StartError, match="FACTSTOP_PUBLIC_URL"):
        await soon(bot.serve(core.opener(bot.platform), asyncio.Event()))
