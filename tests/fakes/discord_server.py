"""The HTTP side of a loopback Discord, and the ways in which it can fail."""

import asyncio
import json
import random
from collections import defaultdict, deque

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.fakes.discord_rules import ApiError

ROUTES = []


def endpoint(method, path):
    def register(action):
        ROUTES.append((method, path, action))
        return action

    return register


class DiscordServer:
    def __init__(self):
        self.token = "made-up.discord.token"
        self.api_url = self.gateway_url = ""
        self.files = {}  # Attachments' bytes, by path.
        self.signature = "1"  # An attachment's address with any other has expired.
        self.faults = 0  # How many calls `misbehave` has failed.
        self._failures = defaultdict(deque)
        self._flood_ends, self._flood_is_global = 0.0, False
        self._share, self._chance = 0.0, random.Random(0)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get("/attachments/{name}", self._attachment)
        for method, path, action in ROUTES:
            app.router.add_route(method, f"/api/v10{path}", self._handler(action))
        self._server = TestServer(app, host="127.0.0.1")
        await self._server.start_server(access_log=None)
        self.api_url = str(self._server.make_url("/api/v10"))
        self.gateway_url = self.gateway.url = str(self._server.make_url("/gateway").with_scheme("ws"))
        return self

    async def __aexit__(self, *_):
        await self.gateway.drop()
        await self._server.close()

    def fail_next(self, name, status, times=1, *, after_acting=False):
        """`name` is that of an endpoint's method, such as "post_message"."""
        self._failures[f"_{name}"].extend([(_error(status), after_acting)] * times)

    def flood(self, seconds, *, is_global=False):
        """Refuses every new message for this long."""
        self._flood_ends, self._flood_is_global = asyncio.get_running_loop().time() + seconds, is_global

    def misbehave(self, share, seed=0):
        """Answers this share of calls with 429 or 5xx. Half of the 5xx come after the call has had its effect."""
        self._share, self._chance = share, random.Random(seed)

    def _respect_flood(self):
        if (wait := self._flood_ends - asyncio.get_running_loop().time()) > 0:
            raise ApiError(429, 0, "You are being rate limited.", retry_after=wait, **{"global": self._flood_is_global})

    def _next_failure(self, name):
        if self._failures[name]:
            return self._failures[name].popleft()
        if self._chance.random() >= self._share:
            return None, False
        self.faults += 1
        status = self._chance.choice([429, 429, 429, 500, 502, 503])
        return _error(status), status != 429 and self._chance.random() < 0.5

    def _handler(self, action):
        async def handle(request):
            body = await request.json() if request.body_exists else dict(request.query)
            path = {name: int(value) if value.isdigit() else value for name, value in request.match_info.items()}
            try:
                if "token" not in path and request.headers.get("Authorization") != f"Bot {self.token}":
                    raise ApiError(401, 0, "401: Unauthorized")
                failure, after_acting = self._next_failure(action.__name__)
                if after_acting or not failure:
                    status, result = 200, action(self, body, **path)
                if failure:
                    raise failure.with_traceback(None)
            except ApiError as error:
                status, result = error.status, error.body
            # discord.py parses only this exact content type, and takes a 429 without Via for a ban.
            headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
            return web.Response(status=status, body=json.dumps(result).encode(), headers=headers)

        return handle

    async def _attachment(self, request):
        if request.query.get("hm") != self.signature or request.path not in self.files:
            raise web.HTTPNotFound(text="This content is no longer available.")
        return web.Response(body=self.files[request.path])


def _error(status):
    return ApiError(status, 0, "Failure", retry_after=0.05)
