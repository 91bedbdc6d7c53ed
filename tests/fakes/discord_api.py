"""The bot's side of a loopback Discord: what the REST API does, with the gateway beside it."""

import asyncio
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, replace

from tests.fakes import discord_payloads as payloads
from tests.fakes.discord_gateway import Gateway
from tests.fakes.discord_payloads import BOT, EPHEMERAL
from tests.fakes.discord_rules import ApiError, accept_command, accept_message
from tests.fakes.discord_server import DiscordServer, endpoint

DISCORD_EPOCH_MS = 1420070400000
MAX_FOLLOW_UPS = 5  # Where the bot is not a member.

_THINKING = 5
_CONTENT_FLAG = 1 << 19


@dataclass
class Interaction:
    id: int
    member: int
    channel: int
    original: int = 0  # The message that the button is on, or the answer that took the place of "thinking…".
    is_acknowledged: bool = False
    is_ephemeral: bool = False
    follow_ups: int = 0


class DiscordApi(DiscordServer):
    def __init__(self, shards=1):
        super().__init__()
        self.servers = {}
        self.gateway = Gateway(self.token, self.servers, shards)
        self.ready = self.gateway.ready
        self.has_content_intent = True  # As the application's flags tell it.
        self.published = asyncio.Event()
        self.commands = {}
        self.sent = asyncio.Queue()
        self.typing = asyncio.Queue()
        self.messages = {}  # The bot's, as they are shown now, by id.
        self.answers = defaultdict(list)  # The bot's messages, by the message or the interaction that they answer.
        self.reactions = defaultdict(list)
        self.interactions = {}
        self.refused_hosts = set()
        self.closed_to_bot = set()  # Members who take no direct messages from it.
        self.history = defaultdict(dict)  # Every message's payload, by channel and id.
        self._nonces = {}
        self._last_id = 0

    def new_id(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22)
        return self._last_id

    def server_of(self, channel):
        return self.servers.get(channel >> 22 << 22)

    @endpoint("GET", "/users/@me")
    def _me(self, _body):
        return BOT

    @endpoint("GET", "/oauth2/applications/@me")
    def _application(self, _body):
        return payloads.APPLICATION | {"flags": _CONTENT_FLAG * self.has_content_intent}

    @endpoint("GET", "/gateway/bot")
    def _gateway(self, _body):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway_url, "shards": self.gateway.shards, "session_start_limit": limit}

    @endpoint("PUT", "/applications/{application}/commands")
    def _publish(self, body, application):
        for command in body:
            accept_command(command)
        owner = {"application_id": str(application), "description": ""}
        self.commands = {command["name"]: {**owner, **command, "id": str(self.new_id())} for command in body}
        self.published.set()
        return list(self.commands.values())

    @endpoint("POST", "/users/@me/channels")
    def _open_chat(self, body):
        return payloads.private_channel(int(body["recipient_id"]))

    @endpoint("GET", "/guilds/{server}")
    def _get_server(self, _body, server):
        return self._joined(server).described()

    @endpoint("GET", "/guilds/{server}/members/{member}")
    def _get_member(self, _body, server, member):
        return self._joined(server).member(member)

    @endpoint("GET", "/channels/{channel}")
    def _get_channel(self, _body, channel):
        self._need(channel)
        return self.server_of(channel).channel(channel)

    @endpoint("POST", "/channels/{channel}/typing")
    def _typing(self, _body, channel):
        self.typing.put_nowait(payloads.member_of(channel) or channel)
        return {}

    @endpoint("GET", "/channels/{channel}/messages")
    def _get_history(self, query, channel):
        earlier = [each for each in self.history[channel] if each < int(query.get("before", 1 << 63))]
        lasting = [each for each in earlier if not self.history[channel][each].get("flags", 0) & EPHEMERAL]
        return [self._get_message({}, channel, each) for each in lasting[::-1][: int(query["limit"])]]

    @endpoint("GET", "/channels/{channel}/messages/{message}")
    def _get_message(self, _body, channel, message):
        signed = re.sub(r"\?hm=\w+", f"?hm={self.signature}", json.dumps(self._lasting(channel, message)))
        return json.loads(signed)

    @endpoint("POST", "/channels/{channel}/messages")
    def _post_message(self, body, channel):
        self._respect_flood()
        server, reference = self.server_of(channel), body.get("message_reference", {})
        sending = payloads.SEND_IN_THREADS if server and channel == server.thread else payloads.SEND
        self._need(channel, sending | payloads.READ_HISTORY * bool(reference))
        if payloads.member_of(channel) in self.closed_to_bot:
            raise ApiError(403, 50007, "Cannot send messages to this user")
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return self._nonces[body["nonce"]]
        if reference and int(reference["message_id"]) not in self.history[channel]:
            if reference.get("fail_if_not_exists", True):
                raise ApiError(400, 50035, "Invalid Form Body: unknown message")
            del body["message_reference"]
        self._nonces[body.get("nonce")] = posted = self._show(body, channel)
        return posted

    @endpoint("PATCH", "/channels/{channel}/messages/{message}")
    def _edit_message(self, body, channel, message):
        return self._change(self._lasting(channel, message), body)

    @endpoint("DELETE", "/channels/{channel}/messages/{message}")
    def _delete_message(self, _body, channel, message):
        return self._erase(self._lasting(channel, message))

    @endpoint("PUT", "/channels/{channel}/messages/{message}/reactions/{emoji}/@me")
    def _react(self, _body, channel, message, emoji):
        self._need(channel, payloads.ADD_REACTIONS | payloads.READ_HISTORY)
        self.reactions[int(self._lasting(channel, message)["id"])].append(emoji)
        return {}

    @endpoint("DELETE", "/channels/{channel}/messages/{message}/reactions/{emoji}/@me")
    def _unreact(self, _body, channel, message, emoji):
        self.reactions[int(self._lasting(channel, message)["id"])].remove(emoji)
        return {}

    @endpoint("POST", "/interactions/{interaction}/{token}/callback")
    def _callback(self, body, interaction, token):
        if (waiting := self.interactions.get(token)) is None:
            raise ApiError(404, 10062, "Unknown interaction")
        if waiting.is_acknowledged:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        waiting.is_acknowledged = True
        waiting.is_ephemeral = body["type"] == _THINKING and bool(body.get("data", {}).get("flags", 0) & EPHEMERAL)
        return {"interaction": {"id": str(interaction)}}

    @endpoint("POST", "/webhooks/{_application}/{token}")
    def _follow_up(self, body, _application, token):
        self._respect_flood()
        interaction = self._open(token)
        server = self.server_of(interaction.channel)
        if server and not server.has_bot:
            if interaction.follow_ups == MAX_FOLLOW_UPS:
                raise ApiError(400, 40094, "This interaction has hit the maximum number of follow up messages")
            body["flags"] = body.get("flags", 0) | EPHEMERAL * (not server.allows_members_apps)
        posted = self._show(body, interaction.channel, interaction)
        interaction.follow_ups += 1
        return posted

    @endpoint("GET", "/webhooks/{_application}/{token}/messages/{message}")
    def _get_answer(self, _body, _application, token, message):
        interaction = self._open(token)
        return self._known(interaction.channel, interaction.original if message == "@original" else message)

    @endpoint("PATCH", "/webhooks/{_application}/{token}/messages/{message}")
    def _edit_answer(self, body, _application, token, message):
        interaction = self._open(token)
        if interaction.original or message != "@original":
            return self._change(self._get_answer({}, _application, token, message), body)
        posted = self._show(body | {"flags": EPHEMERAL * interaction.is_ephemeral}, interaction.channel, interaction)
        interaction.original = int(posted["id"])
        return posted

    @endpoint("DELETE", "/webhooks/{_application}/{token}/messages/{message}")
    def _delete_answer(self, _body, _application, token, message):
        return self._erase(self._get_answer({}, _application, token, message))

    def _show(self, body, channel, interaction=None):
        is_ephemeral = bool(body.get("flags", 0) & EPHEMERAL)
        member = interaction.member if is_ephemeral else payloads.member_of(channel)
        shown = accept_message(body, member, self.refused_hosts)
        shown = replace(shown, id=self.new_id(), channel=channel, is_ephemeral=is_ephemeral)
        self.messages[shown.id] = shown
        self.answers[interaction.id if interaction else shown.reply_to].append(shown)
        self.sent.put_nowait(shown)
        fields = {name: body[name] for name in ("flags", "components", "message_reference") if name in body}
        if server := self.server_of(channel):
            fields["guild_id"] = str(server.id)
        self.history[channel][shown.id] = payloads.message(shown.id, channel, BOT, body["content"], **fields)
        return self.history[channel][shown.id]

    def _change(self, message, body):
        shown = self._own(message)
        changed = accept_message(message | body, shown.member, self.refused_hosts)
        message |= {name: body[name] for name in ("content", "components") if name in body}
        shown.text, shown.links, shown.markup = changed.text, changed.links, changed.markup
        shown.buttons, shown.edits = changed.buttons, shown.edits + 1
        return message

    def _erase(self, message):
        shown = self._own(message)
        del self.messages[shown.id], self.history[shown.channel][shown.id]
        return {}

    def _own(self, message):
        if message["author"] != BOT:
            raise ApiError(403, 50005, "Cannot edit a message authored by another user")
        return self.messages[int(message["id"])]

    def _open(self, token):
        if token not in self.interactions:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if not self.interactions[token].is_acknowledged:
            raise ApiError(404, 10015, "Unknown Webhook")
        return self.interactions[token]

    def _known(self, channel, message):
        if message not in self.history[channel]:
            raise ApiError(404, 10008, "Unknown Message")
        return self.history[channel][message]

    def _lasting(self, channel, message):
        self._need(channel)
        return self._known(channel, 0 if self._known(channel, message).get("flags", 0) & EPHEMERAL else message)

    def _joined(self, server):
        if server not in self.servers or not self.servers[server].has_bot:
            raise ApiError(404, 10004, "Unknown Guild")
        return self.servers[server]

    def _need(self, channel, permissions=0):
        server = self.server_of(channel)
        if server and not (server.has_bot and server.bot_may & payloads.VIEW):
            raise ApiError(403, 50001, "Missing Access")
        if server and permissions & ~server.bot_may:
            raise ApiError(403, 50013, "Missing Permissions")
