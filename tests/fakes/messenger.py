"""A platform reduced to what the core asks of one, for the tests of the core's own rules."""

import itertools
from contextlib import nullcontext
from dataclasses import dataclass

from bot.core.chat.events import Address, Content, Origin, Question
from bot.core.chat.messenger import UndeliverableError
from bot.core.errors import UnavailableError
from bot.core.reply import Reply

GROUP, ADMIN, MEMBER = -100, 1, 2
_ids = itertools.count(1)


@dataclass
class Message:
    to: Address
    at: Address
    reply: Reply

    @property
    def text(self):
        return self.reply.as_text()

    def action(self, label):
        return action(self.reply, label)


def action(reply, label):
    return next(button.action for row in reply.buttons for button in row if label in button.label)


def in_private(member=MEMBER, **fields):
    return Origin(address=Address(chat_id=member, message_id=next(_ids)), member_id=member, is_private=True, **fields)


def in_group(member=MEMBER, chat_id=GROUP, **fields):
    return Origin(address=Address(chat_id=chat_id, message_id=next(_ids)), member_id=member, in_group=True, **fields)


def question(text, origin=None, **content):
    origin = origin or in_private()
    return Question(key=f"m{origin.address.message_id}", origin=origin, content=Content(text=text, **content))


class RecordingMessenger:
    has_private_sections = False

    def __init__(self):
        self.messages = []
        self.reactions = []
        self.admins = {(GROUP, ADMIN)}
        self.blocked = set()
        self.outages = 0
        self.blindness = ""

    def in_chat(self, chat_id):
        return [message for message in self.messages if message.to.chat_id == chat_id]

    def pages(self, reply):
        return [reply]

    async def send(self, to, page, once):
        if to.chat_id in self.blocked:
            raise UndeliverableError
        if self.outages:
            self.outages -= 1
            raise UnavailableError
        to = to.model_copy(update={"only_as_reply": False})
        self.messages.append(Message(to, to.place.model_copy(update={"message_id": next(_ids)}), page))
        return self.messages[-1].at

    async def edit(self, message, page):
        self._find(message).reply = page

    async def remove(self, message):
        self.messages.remove(self._find(message))

    async def react(self, message):
        self.reactions.append(message)

    async def unreact(self, message):
        self.reactions.remove(message)

    def typing(self, at):
        return nullcontext()

    async def download(self, picture):
        return picture.encode()

    async def private_chat(self, member_id):
        return Address(chat_id=member_id)

    async def is_admin(self, chat_id, member_id):
        return (chat_id, member_id) in self.admins

    async def why_blind(self, place):
        return self.blindness

    def link_to(self, message):
        return f"https://chat.example/{message.message_id}"

    def _find(self, address):
        return next(message for message in self.messages if message.at == address)
