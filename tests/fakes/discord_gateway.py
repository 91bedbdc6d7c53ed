"""A loopback Discord gateway. As on the real one, only a resumed session gets the events that it missed."""

import asyncio
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.fakes.discord_payloads import APPLICATION, BOT, without_content

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
GUILD_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1 << 9, 1 << 12, 1 << 15
MEMBERS_AND_PRESENCES = 1 << 1 | 1 << 8
RESUMABLE_S = 120


@dataclass
class Session:
    shard: int
    intents: int
    socket: web.WebSocketResponse | None
    events: list[dict] = field(default_factory=list)
    dropped_at: float = 0.0

    async def put(self, name, payload):
        self.events.append({"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": payload})
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_json(self.events[-1])


class Gateway:
    def __init__(self, token, servers, shards):
        self.token, self.shards = token, shards
        self.url = ""
        self.ready = asyncio.Event()  # Set while every shard is connected.
        self.allows_content = True
        self.intents = 0  # Of the latest session.
        self.identified = self.resumed = 0
        self.in_outage = set()  # Servers' ids.
        self._servers = servers
        self._sessions = {}

    async def handle(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        try:
            with suppress(ConnectionError):
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    await self._receive(socket, **frame.json())
        finally:
            self._detach([session for session in self._sessions.values() if session.socket is socket])
        return socket

    async def dispatch(self, name, payload, server_id=0):
        is_message = name.startswith("MESSAGE_")
        wanted = GUILD_MESSAGES if server_id else DIRECT_MESSAGES
        self._sessions = {
            key: session
            for key, session in self._sessions.items()
            if session.socket is not None or time.monotonic() < session.dropped_at + RESUMABLE_S
        }
        for session in [each for each in self._sessions.values() if each.shard == self._shard_of(server_id)]:
            if not is_message or session.intents & wanted:
                is_blanked = is_message and not session.intents & MESSAGE_CONTENT
                await session.put(name, without_content(payload) if is_blanked else payload)

    async def drop(self, code=4000, *, resumable=True):
        """Closes every connection. The default code makes the bot try to resume."""
        sockets = [session.socket for session in self._sessions.values() if session.socket is not None]
        self._detach(self._sessions.values())
        if not resumable:
            self._sessions.clear()
        for socket in sockets:
            await socket.close(code=code)

    async def _receive(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != self.token:
            await socket.close(code=4004)
        elif op == IDENTIFY:
            await self._identify(socket, d["intents"], *d.get("shard", (0, 1)))
        elif op == RESUME:
            await self._resume(socket, self._sessions.get(d["session_id"]), d["seq"])

    async def _identify(self, socket, intents, shard, shards):
        if shards < self.shards:
            await socket.close(code=4011)
        elif intents & (MEMBERS_AND_PRESENCES | MESSAGE_CONTENT * (not self.allows_content)):
            await socket.close(code=4014)
        else:
            self.intents, self.identified, key = intents, self.identified + 1, uuid.uuid4().hex
            session = self._sessions[key] = Session(shard, intents, socket)
            servers = [each for each in self._servers.values() if each.has_bot and self._shard_of(each.id) == shard]
            guilds = [{"id": str(server.id), "unavailable": True} for server in servers]
            resuming = {"session_id": key, "resume_gateway_url": self.url, "shard": [shard, shards]}
            await session.put("READY", {"user": BOT, "application": APPLICATION, "guilds": guilds, **resuming})
            for server in servers:
                if server.id not in self.in_outage:
                    await session.put("GUILD_CREATE", server.in_full() | {"unavailable": False})
            self._note_readiness()

    async def _resume(self, socket, session, seen):
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        while seen < len(session.events):
            await socket.send_json(session.events[seen])
            seen += 1
        session.socket, self.resumed = socket, self.resumed + 1
        await session.put("RESUMED", {})
        self._note_readiness()

    def _detach(self, sessions):
        for session in sessions:
            if session.socket is not None:
                session.socket, session.dropped_at = None, time.monotonic()
        self._note_readiness()

    def _note_readiness(self):
        connected = {session.shard for session in self._sessions.values() if session.socket is not None}
        if len(connected) == self.shards:
            self.ready.set()
        else:
            self.ready.clear()

    def _shard_of(self, server_id):
        return (server_id >> 22) % self.shards
