"""A loopback Bot API server's transport: the token, failures, and updates that are kept until acknowledged."""

import asyncio
import itertools
import json
import random
import re
from collections import Counter, defaultdict, deque
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.fakes.telegram_rules import ApiError, require

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_JSON_PARAMETERS = {
    *("allowed_updates", "commands", "entities", "link_preview_options", "reaction"),
    *("reply_markup", "reply_parameters", "result", "results", "scope"),
}


class TelegramServer:
    """The API's method `sendMessage` is `api_send_message`, and so on."""

    def __init__(self):
        self.token = "4242:made-up-telegram-token"
        self.api_url = ""
        self.ready = asyncio.Event()  # Set once a bot polls or sets a webhook.
        self.updates = []  # Not acknowledged yet.
        self.calls = Counter()
        self.faults = Counter()  # By status, of those that `misbehave` caused.
        self.files = {}
        self.webhook = {}
        self._update_ids = itertools.count(1)
        self._allowed_updates = []
        self._news = asyncio.Event()
        self._failures = defaultdict(deque)
        self._fault_share, self._random = 0, random.Random()
        self._latest_poll = None

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/bot{token}/{method}", self._handle)
        app.router.add_get("/file/bot{token}/photos/{name}", self._file)
        self._server = TestServer(app, host="127.0.0.1")
        await self._server.start_server(access_log=None)
        self.api_url = str(self._server.make_url("")).rstrip("/")
        self._posting = asyncio.create_task(self._post_to_webhook())
        return self

    async def __aexit__(self, *_):
        self._posting.cancel()
        await asyncio.wait([self._posting])
        self._wake()
        await self._server.close()

    def push(self, kind, payload):
        """Queues an update, and returns it."""
        update = {"update_id": next(self._update_ids), kind: payload}
        if kind in self._allowed_updates or not self._allowed_updates:
            self.redeliver(update)
        return update

    def redeliver(self, update):
        self.updates.append(update)
        self._wake()

    def fail_next(self, method, status, description="Failure", times=1, **parameters):
        self._failures[method].extend(ApiError(status, description, **parameters) for _ in range(times))

    def misbehave(self, share, seed=0):
        """Answers this share of all calls with 429, 500, 502 or 503, and does not carry them out."""
        self._fault_share, self._random = share, random.Random(seed)

    def revoke_token(self):
        self.token = "4242:replaced"
        self._wake()

    async def api_get_updates(self, params):
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self._allowed_updates = params.get("allowed_updates", self._allowed_updates)
        self.updates = [update for update in self.updates if update["update_id"] >= int(params.get("offset", 0))]
        self.ready.set()
        self._latest_poll = params
        self._wake()
        if not self.updates:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), float(params.get("timeout", 0)))
        if self._latest_poll is not params:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return self.updates[: int(params.get("limit", 100))]

    async def api_set_webhook(self, params):
        """Telegram wants public HTTPS. This one posts to loopback only."""
        require(urlsplit(params["url"]).hostname == "127.0.0.1", "bad webhook: Failed to resolve host")
        require(re.fullmatch(r"[\w-]{1,256}", params["secret_token"], re.ASCII), "secret token is not allowed")
        self._allowed_updates = params.get("allowed_updates", self._allowed_updates)
        self.webhook = params
        self.ready.set()
        self._wake()

    async def api_delete_webhook(self, params):
        self.webhook = {}
        if params.get("drop_pending_updates") == "true":
            self.updates = []

    async def api_get_webhook_info(self, _params):
        url = self.webhook.get("url", "")
        return {"url": url, "has_custom_certificate": False, "pending_update_count": len(self.updates)}

    async def api_get_file(self, params):
        name = params["file_id"]
        require(name in self.files, "invalid file_id")
        require(len(self.files[name]) <= 20 * 2**20, "file is too big")
        size = len(self.files[name])
        return {"file_id": name, "file_unique_id": name, "file_size": size, "file_path": f"photos/{name}"}

    def _wake(self):
        self._news.set()
        self._news = asyncio.Event()

    async def _handle(self, request):
        form = await request.post()
        params = {key: json.loads(value) if key in _JSON_PARAMETERS else value for key, value in form.items()}
        name = request.match_info["method"]
        self.calls[name] += 1
        method = getattr(self, "api_" + re.sub("([A-Z])", r"_\1", name).lower(), None)
        try:
            self._admit(request, name)
            if method is None:
                raise ApiError(404, "Not Found")
            result = await method(params)
            return web.json_response({"ok": True, "result": True if result is None else result})
        except ApiError as error:
            return web.json_response(error.body, status=error.status)

    async def _file(self, request):
        try:
            self._admit(request, "file")
            return web.Response(body=self.files[request.match_info["name"]])
        except ApiError as error:
            return web.json_response(error.body, status=error.status)

    def _admit(self, request, name):
        if request.match_info["token"] != self.token:
            raise ApiError(401, "Unauthorized")
        if self._failures[name]:
            raise self._failures[name].popleft()
        if self._random.random() < self._fault_share:
            status = self._random.choice([429, 500, 502, 503])
            self.faults[status] += 1
            raise ApiError(429, "Too Many Requests", retry_after=1) if status == 429 else ApiError(status, "Failure")

    async def _post_to_webhook(self):
        async with aiohttp.ClientSession() as session:
            while True:
                if not (self.webhook and self.updates):
                    await self._news.wait()
                elif not all(await asyncio.gather(*(self._post(session, each) for each in self.updates[:40]))):
                    await asyncio.sleep(0.1)

    async def _post(self, session, update):
        headers = {SECRET_HEADER: self.webhook["secret_token"]}
        with suppress(aiohttp.ClientError):
            async with session.post(self.webhook["url"], json=update, headers=headers) as response:
                if response.ok:
                    self.updates.remove(update)
                return response.ok
        return False
