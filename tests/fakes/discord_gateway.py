"""A loopback Discord gateway. As on the real one, only a resumed session gets the events that it missed."""

import asyncio

from aiohttp import web

from tests.fakes.discord_payloads import APPLICATION, BOT

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
GUILD_MESSAGES, DIRECT_MESSAGES = 1 << 9, 1 << 12
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


class Gateway:
    def __init__(self, token):
        self.token = token
        self.url = ""
        self.ready = asyncio.Event()  # Set while a bot is connected.
        self.intents = 0
        self._socket = None
        self._events = []

    async def handle(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                await self._receive(socket, **frame.json())
        finally:
            if self._socket is socket:
                self._socket = None
                self.ready.clear()
        return socket

    async def dispatch(self, name, payload):
        self._events.append({"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": payload})
        if self._socket is not None:
            await self._socket.send_json(self._events[-1])

    async def drop(self, code=4000):
        """Closes the connection. The default code lets the bot resume."""
        socket, self._socket = self._socket, None
        self.ready.clear()
        if socket is not None:
            await socket.close(code=code)

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != self.token:
            await socket.close(code=4004)
        elif op == IDENTIFY and d["intents"] & PRIVILEGED_INTENTS:
            await socket.close(code=4014)
        elif op == IDENTIFY:
            self._socket, self._events, self.intents = socket, [], d["intents"]
            session = {"session_id": "session", "resume_gateway_url": self.url}
            await self.dispatch("READY", {"user": BOT, "application": APPLICATION, "guilds": [], **session})
            self.ready.set()
        elif op == RESUME:
            for event in self._events[d["seq"] :]:
                await socket.send_json(event)
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.ready.set()
