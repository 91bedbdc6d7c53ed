"""Telegram on loopback, from the member's side.

async with FakeTelegram() as telegram:
    ...  # Start a bot with telegram.token and telegram.api_url.
    post = await telegram.forward("Tea cures flu", member=8)
    reply = await telegram.answer_to(post)
    await telegram.press(reply, "👍 Helpful", member=8)
"""

import asyncio
import time

from tests.fakes.chat import WAIT_S, Replies
from tests.fakes.telegram_api import BOT, Group, TelegramApi, chat, user

MEMBER, ADMIN = 7, 70
GROUP = -1001234567890
CHANNEL = {"id": -1009876543210, "type": "channel", "title": "Town news", "username": "town_news"}
PHOTO = [{"file_id": "photo", "file_unique_id": "photo", "width": 90, "height": 90}]
MENTION = f"@{BOT['username']}"


class FakeTelegram(TelegramApi, Replies):
    def __init__(self):
        super().__init__()
        self.posts = {}  # The members' messages, by id.
        self.inline_feedback = True

    async def send(self, text=None, **fields):
        """Returns the message's id. `fields` are the options of `_compose`, or the Bot API's own."""
        message = self._compose(text, **fields)
        group = self.groups.get(message["chat"]["id"])
        is_hidden = group and self.privacy_mode and BOT["id"] not in group.admins
        if not is_hidden or (text or "").startswith("/"):
            self.push("message", message)
        return message["message_id"]

    async def forward(self, text=None, **fields):
        origin = {"type": "hidden_user", "date": 1, "sender_user_name": "A friend"}
        return await self.send(text, **{"forward_origin": origin, **fields})

    async def forward_from_many(self, texts, first_member=1000):
        """Each from a member of its own. Returns the messages' ids."""
        return [await self.forward(text, member=member) for member, text in enumerate(texts, first_member)]

    async def send_photo(self, picture, **fields):
        name = f"photo-{next(self._ids)}"
        self.files[name] = picture
        size = {"file_id": name, "file_unique_id": name, "width": 1280, "height": 960}
        return await self.send(photo=[*PHOTO, size], **fields)

    async def edit(self, post, text):
        self.push("edited_message", self.posts[post] | {"text": text, "edit_date": int(time.time())})

    def tap(self, reply, label, *, member=MEMBER):
        """Presses a button. The future that it returns is the bot's `Notice`, which a crash may keep from coming."""
        where = {"message": self._as_message(reply)} if reply.member else {"inline_message_id": reply.id}
        press = {"from": user(member), "chat_instance": "1", "data": reply.buttons[label], **where}
        return self._query("callback_query", "id", press)

    async def press(self, reply, label, *, member=MEMBER):
        return await _soon(self.tap(reply, label, member=member))

    async def type_inline(self, text, *, member=MEMBER):
        """The messages on offer, and whether Telegram may cache them or show them to others."""
        return await _soon(self._query("inline_query", "id", {"from": user(member), "query": text, "offset": ""}))

    async def send_inline(self, text, *, member=MEMBER):
        """Types it and takes the offer. Returns the message that this posts."""
        [offered], _ = await self.type_inline(text, member=member)
        shown = self._post_inline(offered)
        if self.inline_feedback:
            editable = {"inline_message_id": shown.id} if shown.buttons else {}
            self.push("chosen_inline_result", {"result_id": "1", "from": user(member), "query": text, **editable})
        return shown

    async def summon(self, text, **fields):
        """Mentions the bot in a chat that it is not in. Returns its one message there."""
        return await _soon(self._query("guest_message", "guest_query_id", self._compose(text, **fields)))

    def add_to_group(self, group=GROUP, **details):
        self.groups[group] = Group(**{"admins": {ADMIN}, **details})
        self._change_status(group, "left", "member")
        return self.groups[group]

    def remove_from_group(self, group=GROUP):
        del self.groups[group]
        self._change_status(group, "member", "left")

    def make_supergroup(self, old, new, *, tell=True):
        self.groups[new] = Group(self.groups[old].admins)
        self.groups[old].moved_to = new
        if tell:
            self.push("message", self._compose(None, member=ADMIN, group=old, migrate_to_chat_id=new))
            self.push("message", self._compose(None, member=ADMIN, group=new, migrate_from_chat_id=old))

    def _compose(self, text, *, member=MEMBER, group=None, topic=None, reply_to=None, language=None, **fields):
        message = {"message_id": next(self._ids), "date": int(time.time()), "chat": chat(group or member)}
        message |= {"from": user(member, language), **({"text": text} if text else {})}
        if topic:
            root = message | {"message_id": topic, "text": None, "forum_topic_created": {"name": "T", "icon_color": 1}}
            message |= {"is_topic_message": True, "message_thread_id": topic, "reply_to_message": root}
        if reply_to:
            replied = self.posts.get(reply_to) or self._as_message(self.messages[reply_to])
            message |= {"reply_to_message": replied, "message_thread_id": topic or reply_to}
        self.posts[message["message_id"]] = message | fields
        return message | fields

    def _query(self, kind, id_field, payload):
        query_id = str(next(self._ids))
        self._queries[query_id] = asyncio.get_running_loop().create_future()
        self.push(kind, payload | {id_field: query_id})
        return self._queries[query_id]

    def _change_status(self, group, old, new):
        members = {
            f"{age}_chat_member": {"status": status, "user": BOT} for age, status in (("old", old), ("new", new))
        }
        self.push("my_chat_member", {"chat": chat(group), "from": user(ADMIN), "date": int(time.time()), **members})


async def _soon(answer):
    return await asyncio.wait_for(asyncio.shield(answer), WAIT_S)
