"""Discord on loopback, from the member's side.

async with FakeDiscord() as discord:
    ...  # Start a bot with discord.token, discord.api_url and discord.gateway_url, and wait for discord.ready.
    post = await discord.forward("Tea cures flu", member=8)
    reply = await discord.answer_to(post)
    await discord.press(reply, "👍 Helpful", member=8)

To make it fail: `misbehave`, `fail_next`, `flood` and `gateway.drop`.
"""

import asyncio

from tests.fakes import discord_payloads as payloads
from tests.fakes.chat import WAIT_S, Replies
from tests.fakes.discord_api import DiscordApi, Interaction
from tests.fakes.discord_payloads import BOT, Server

MEMBER, ADMIN = 7, 70
MENTION = f"<@{BOT['id']}>"

_COMMAND, _COMPONENT = 2, 3
_TEXT, _ATTACHMENT = 3, 11


class FakeDiscord(DiscordApi, Replies):
    async def send(self, text="", *, member=MEMBER, channel=None, reply_to=None, wait_for_bot=True, **fields):
        """Returns the message's id. With no `channel` it is a direct one. `fields` are those of Discord's Message."""
        if wait_for_bot:
            await _soon(self.ready.wait())
        channel, message_id = channel or payloads.chat_with(member), self.new_id()
        message = payloads.message(message_id, channel, payloads.user(member), text, mentions=[BOT] * (MENTION in text))
        if server := self.server_of(channel):
            message["guild_id"] = str(server.id)
        if reply_to:
            reference, quoted = (
                {"channel_id": str(channel), "message_id": str(reply_to)},
                self.history[channel][reply_to],
            )
            message["mentions"].append(quoted["author"])
            message |= {"type": 19, "message_reference": reference, "referenced_message": quoted}
        self.history[channel][message_id] = message | fields
        await self._announce("MESSAGE_CREATE", message | fields)
        return message_id

    async def forward(self, text="", *, member=MEMBER, channel=None, wait_for_bot=True, **fields):
        return await self.send(
            member=member,
            channel=channel,
            wait_for_bot=wait_for_bot,
            message_reference={"type": 1, "channel_id": "1", "message_id": "2"},
            message_snapshots=[{"message": payloads.snapshot(text, **fields)}],
        )

    async def forward_from_many(self, texts, first_member=1000):
        """Each from a member of its own. Returns the messages' ids."""
        return [await self.forward(text, member=member) for member, text in enumerate(texts, first_member)]

    async def send_photo(self, picture, **fields):
        return await self.send(attachments=[self.upload(picture)], **fields)

    def upload(self, data, content_type="image/png"):
        """An attachment, for `send`, `forward` or `start`."""
        name = str(self.new_id())
        self.files[f"/attachments/{name}"] = data
        url = str(self._server.make_url(f"/attachments/{name}").with_query(hm=self.signature))
        named = {"id": name, "filename": "a", "size": len(data), "content_type": content_type}
        return named | {"url": url, "proxy_url": url}

    async def edit(self, post, text):
        await self.update(post, content=text, edited_timestamp=payloads.now())

    async def update(self, post, **fields):
        message = self._find(post)
        message |= fields
        await self._announce("MESSAGE_UPDATE", dict(message))

    def delete(self, post):
        del self.history[int(self._find(post)["channel_id"])][post]

    async def start(self, name, text=None, *, picture=None, **where):
        """Runs a published slash command, and returns the interaction's id."""
        options = [{"name": "text", "type": _TEXT, "value": text}] if text else []
        options += [{"name": "picture", "type": _ATTACHMENT, "value": picture["id"]}] if picture else []
        resolved = {"attachments": {picture["id"]: picture}} if picture else {}
        return await self._invoke(name, {"options": options, "resolved": resolved}, **where)

    async def command(self, name, text=None, **options):
        """The same, but returns the bot's answer."""
        return await self.answer_to(await self.start(name, text, **options))

    async def pick(self, post, **where):
        """Chooses "Check this message" on a post, and returns the interaction's id."""
        message = self._find(post)
        data = {"target_id": str(post), "resolved": {"messages": {str(post): message}}}
        return await self._invoke("Check this message", data, channel=int(message["channel_id"]), **where)

    async def tap(self, reply, label, *, member=MEMBER, **fields):
        """Presses a button, and returns the interaction's id."""
        data, message = {"custom_id": reply.buttons[label], "component_type": 2}, self.history[reply.channel][reply.id]
        return await self._interact(_COMPONENT, data, member, reply.channel, message=dict(message), **fields)

    async def press(self, reply, label, **options):
        """Presses a button. Returns what the bot then sends, or else `reply` once it has edited that."""
        edits, press = reply.edits, await self.tap(reply, label, **options)
        async with asyncio.timeout(WAIT_S):
            while not self.answers[press] and reply.edits == edits:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return next(iter(self.answers[press]), reply)

    def expire_tokens(self):
        self.interactions.clear()

    async def add_server(self, **details):
        """Those added one after another are on different shards."""
        server_id = (10**9 + len(self.servers)) << 22
        server = self.servers[server_id] = Server(server_id, **{"admins": {ADMIN: payloads.MANAGE_SERVER}, **details})
        if server.has_bot:
            await self.gateway.dispatch("GUILD_CREATE", server.in_full(), server.id)
        return server

    async def remove_bot(self, server):
        server.has_bot = False
        await self.gateway.dispatch("GUILD_DELETE", {"id": str(server.id)}, server.id)

    async def begin_outage(self, server):
        self.gateway.in_outage.add(server.id)
        await self.gateway.dispatch("GUILD_DELETE", {"id": str(server.id), "unavailable": True}, server.id)

    async def _announce(self, event, message):
        server = self.server_of(int(message["channel_id"]))
        if not server or (server.has_bot and server.bot_may & payloads.VIEW):
            await self.gateway.dispatch(event, message, server.id if server else 0)

    async def _invoke(self, name, data, *, member=MEMBER, channel=None, **fields):
        await _soon(self.published.wait())
        command, channel = self.commands[name], channel or payloads.chat_with(member)
        data |= {"id": command["id"], "name": name, "type": command["type"]}
        return await self._interact(_COMMAND, data, member, channel, **fields)

    async def _interact(self, kind, data, member, channel, **fields):
        await _soon(self.ready.wait())
        server, interaction_id = self.server_of(channel), self.new_id()
        event = payloads.interaction(interaction_id, member, server, channel, kind, data, **fields)
        pressed = int(fields.get("message", {}).get("id", 0))
        self.interactions[event["token"]] = Interaction(interaction_id, member, channel, pressed)
        await self.gateway.dispatch("INTERACTION_CREATE", event, server.id if server and server.has_bot else 0)
        return interaction_id

    def _find(self, post):
        return next(messages[post] for messages in self.history.values() if post in messages)


async def _soon(awaitable):
    return await asyncio.wait_for(awaitable, WAIT_S)
