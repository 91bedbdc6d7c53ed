"""Telegram on loopback, from the member's side.

async with FakeTelegram() as telegram:
    ...  # Start a bot with telegram.token and telegram.api_url.
    await telegram.forward("Tea cures flu")
    print((await telegram.next_verdict()).text)
"""

import asyncio

from tests.fakes.chat import WAIT_S, Replies
from tests.fakes.telegram_api import TelegramApi

MEMBER = 7
CHANNEL = {"id": -1001, "type": "channel", "title": "Town news", "username": "town_news"}
PHOTO = [{"file_id": "photo", "file_unique_id": "photo", "width": 90, "height": 90}]


class FakeTelegram(TelegramApi, Replies):
    async def send(self, text=None, *, member=MEMBER, **fields):
        """Returns the message's id. `fields` are those of the Bot API's Message."""
        message = {
            "message_id": next(self._ids),
            "date": 1,
            "chat": {"id": member, "type": "private"},
            "from": _user(member),
            **({"text": text} if text else {}),
            **fields,
        }
        self.push("message", message)
        return message["message_id"]

    async def forward(self, text=None, *, member=MEMBER, **fields):
        origin = {"type": "hidden_user", "date": 1, "sender_user_name": "A friend"}
        return await self.send(text, member=member, **{"forward_origin": origin, **fields})

    async def press(self, reply, label, *, member=MEMBER):
        """Presses a button, and returns what the bot then tells the member."""
        query = {"id": str(next(self._ids)), "from": _user(member), "chat_instance": "1", "data": reply.buttons[label]}
        self.push("callback_query", query)
        return await asyncio.wait_for(self.button_answers.get(), WAIT_S)


def _user(member):
    return {"id": member, "is_bot": False, "first_name": "Ada"}
