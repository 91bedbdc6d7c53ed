"""The bot's side of a loopback Bot API server."""

import asyncio
import itertools
import json
from collections import defaultdict, deque
from contextlib import suppress

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.fakes.telegram_rules import ApiError, accept_message

BOT = {"id": 4242, "is_bot": True, "first_name": "Factstop", "username": "factstop_bot"}
_JSON_PARAMETERS = {"allowed_updates", "entities", "link_preview_options", "reply_markup", "reply_parameters"}


class TelegramApi:
    def __init__(self):
        self.token = "4242:made-up-telegram-token"
        self.api_url = ""
        self.ready = asyncio.Event()  # Set once a bot polls.
        self.sent = asyncio.Queue()
        self.typing = asyncio.Queue()
        self.button_answers = asyncio.Queue()
        self.refused_hosts = set()
        self.deleted = set()
        self._ids = itertools.count(1)
        self._updates = []
        self._allowed_updates = []
        self._news = asyncio.Event()
        self._failures = defaultdict(deque)
        self._flood_ends = 0.0

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/bot{token}/{method}", self._handle)
        self._server = TestServer(app, host="127.0.0.1")
        await self._server.start_server(access_log=None)
        self.api_url = str(self._server.make_url("")).rstrip("/")
        return self

    async def __aexit__(self, *_):
        self._news.set()
        await self._server.close()

    def push(self, kind, payload):
        """Queues an update, which is kept until a poll's offset passes it."""
        if kind in self._allowed_updates or not self._allowed_updates:
            self._updates.append({"update_id": next(self._ids), kind: payload})
            self._news.set()

    def fail_next(self, method, status, description="Failure", times=1):
        self._failures[method].extend([ApiError(status, description)] * times)

    def flood(self, seconds):
        """Refuses every message for this long."""
        self._flood_ends = asyncio.get_running_loop().time() + seconds

    def revoke_token(self):
        self.token = "4242:replaced"
        self._news.set()

    async def _handle(self, request):
        form = await request.post()
        params = {key: json.loads(value) if key in _JSON_PARAMETERS else value for key, value in form.items()}
        method = request.match_info["method"]
        try:
            if request.match_info["token"] != self.token:
                raise ApiError(401, "Unauthorized")
            if self._failures[method]:
                raise self._failures[method].popleft()
            return web.json_response({"ok": True, "result": await self._call(method, params)})
        except ApiError as error:
            return web.json_response(error.body, status=error.status)

    async def _call(self, method, params):
        match method:
            case "getMe":
                return BOT
            case "getUpdates":
                return await self._get_updates(params)
            case "sendMessage":
                return self._send_message(params)
            case "sendChatAction":
                self.typing.put_nowait(int(params["chat_id"]))
            case "answerCallbackQuery":
                if len(params.get("text", "")) > 200:
                    raise ApiError(400, "Bad Request: MESSAGE_TOO_LONG")
                self.button_answers.put_nowait(params.get("text", ""))
            case "deleteWebhook":
                pass
            case _:
                raise ApiError(404, "Not Found")
        return True

    async def _get_updates(self, params):
        self._allowed_updates = params.get("allowed_updates", self._allowed_updates)
        self._updates = [update for update in self._updates if update["update_id"] >= int(params.get("offset", 0))]
        self.ready.set()
        if not self._updates:
            self._news.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), float(params.get("timeout", 0)))
        return self._updates[:100]

    def _send_message(self, params):
        if (wait := self._flood_ends - asyncio.get_running_loop().time()) > 0:
            raise ApiError(429, "Too Many Requests", retry_after=int(wait) + 1)
        shown = accept_message(params, self.refused_hosts)
        if shown.reply_to in self.deleted:
            if not params["reply_parameters"].get("allow_sending_without_reply"):
                raise ApiError(400, "Bad Request: message to be replied not found")
            shown.reply_to = None
        self.sent.put_nowait(shown)
        chat = {"id": shown.member, "type": "private"}
        return {"message_id": next(self._ids), "date": 1, "chat": chat, "from": BOT, "text": shown.text}
