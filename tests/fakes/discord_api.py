"""The bot's side of a loopback Discord: the REST API, with the gateway beside it."""

import asyncio
import itertools
import json
from collections import defaultdict, deque

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.fakes import discord_payloads as payloads
from tests.fakes.discord_gateway import Gateway
from tests.fakes.discord_rules import ApiError, accept_message

_DEFERRED = 5


class DiscordApi:
    def __init__(self):
        self.token = "made-up.discord.token"
        self.api_url = self.gateway_url = ""
        self.gateway = Gateway(self.token)
        self.ready = self.gateway.ready
        self.published = asyncio.Event()
        self.commands = {}
        self.sent = asyncio.Queue()
        self.typing = asyncio.Queue()
        self.interaction_answers = asyncio.Queue()
        self.refused_hosts = set()
        self.deleted = set()
        self._ids = itertools.count(1000)
        self._acknowledged = set()
        self._failures = defaultdict(deque)
        self._flood_ends = 0.0

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self.gateway.handle)
        for method, path, action in [
            ("GET", "/users/@me", self._me),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{application}/commands", self._commands),
            ("POST", "/channels/{channel}/typing", self._typing),
            ("POST", "/channels/{channel}/messages", self._messages),
            ("POST", "/interactions/{interaction}/{token}/callback", self._callback),
            ("PATCH", "/webhooks/{application}/{token}/messages/@original", self._original),
        ]:
            app.router.add_route(method, f"/api/v10{path}", self._endpoint(action))
        self._server = TestServer(app, host="127.0.0.1")
        await self._server.start_server(access_log=None)
        self.api_url = str(self._server.make_url("/api/v10"))
        self.gateway_url = self.gateway.url = str(self._server.make_url("/gateway").with_scheme("ws"))
        return self

    async def __aexit__(self, *_):
        await self.gateway.drop()
        await self._server.close()

    def fail_next(self, endpoint, status, times=1):
        """`endpoint` is "me", "commands", "typing", "messages", "callback" or "original"."""
        self._failures[f"_{endpoint}"].extend([ApiError(status, 0, "Failure")] * times)

    def flood(self, seconds):
        """Refuses every message for this long."""
        self._flood_ends = asyncio.get_running_loop().time() + seconds

    def _endpoint(self, action):
        async def handle(request):
            body = await request.json() if request.body_exists else {}
            try:
                if "token" not in request.match_info and request.headers.get("Authorization") != f"Bot {self.token}":
                    raise ApiError(401, 0, "401: Unauthorized")
                if self._failures[action.__name__]:
                    raise self._failures[action.__name__].popleft()
                status, result = 200, action(request.match_info, body)
            except ApiError as error:
                status, result = error.status, error.body
            # discord.py parses only this exact content type, and takes a 429 without Via for a ban.
            headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
            return web.Response(status=status, body=json.dumps(result).encode(), headers=headers)

        return handle

    def _me(self, _path, _body):
        return payloads.BOT

    def _application(self, _path, _body):
        return payloads.APPLICATION

    def _commands(self, path, body):
        owner = {"application_id": path["application"]}
        self.commands = {command["name"]: {**command, **owner, "id": str(next(self._ids))} for command in body}
        self.published.set()
        return list(self.commands.values())

    def _typing(self, path, _body):
        self.typing.put_nowait(int(path["channel"]))
        return {}

    def _messages(self, path, body):
        if (wait := self._flood_ends - asyncio.get_running_loop().time()) > 0:
            raise ApiError(429, 0, "You are being rate limited.", retry_after=wait)
        shown = accept_message(body, int(path["channel"]), self.refused_hosts)
        if shown.reply_to in self.deleted:
            if body["message_reference"].get("fail_if_not_exists", True):
                raise ApiError(400, 50035, "Invalid Form Body: unknown message")
            shown.reply_to = None
        self.sent.put_nowait(shown)
        return payloads.message(next(self._ids), shown.member, body["content"], author=payloads.BOT)

    def _callback(self, path, body):
        if path["token"] in self._acknowledged:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        self._acknowledged.add(path["token"])
        if body["type"] != _DEFERRED:
            self.interaction_answers.put_nowait(accept_message(body["data"], 0).text)
        return {"interaction": {"id": path["interaction"]}}

    def _original(self, path, body):
        if path["token"] not in self._acknowledged:
            raise ApiError(404, 10015, "Unknown Webhook")
        self.interaction_answers.put_nowait(accept_message(body, 0).text)
        return payloads.message(next(self._ids), 0, body["content"], author=payloads.BOT)
