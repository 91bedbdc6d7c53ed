"""The Bot API's methods, over the chats and messages that they act on."""

import asyncio
import itertools
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from tests.fakes.telegram_rules import REACTIONS, ApiError, accept_article, accept_keyboard, accept_message, require
from tests.fakes.telegram_server import TelegramServer

BOT = {"id": 4242, "is_bot": True, "first_name": "Factstop", "username": "factstop_bot"}
_ADMIN_RIGHTS = """can_be_edited can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members
    can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories can_delete_stories""".split()  # noqa: SIM905
_GIFTS = ["unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels"]


@dataclass
class Group:
    admins: set[int] = field(default_factory=set)  # The bot's id too, if it is one.
    topics: set[int] = field(default_factory=set)
    members_can_send: bool = True
    moved_to: int = 0


@dataclass
class Notice:
    """The answer to a button press."""

    text: str
    is_alert: bool
    url: str


def user(member, language=None):
    return {"id": member, "is_bot": False, "first_name": "Ada", **({"language_code": language} if language else {})}


def chat(chat_id):
    return {"id": chat_id, "type": "private" if chat_id > 0 else "supergroup" if chat_id < -(10**12) else "group"}


class TelegramApi(TelegramServer):
    def __init__(self):
        super().__init__()
        self.sent = asyncio.Queue()
        self.typing = asyncio.Queue()
        self.messages = {}  # The bot's, by id. Each is kept as it now stands.
        self.answers = defaultdict(list)  # The bot's messages, by the id of the message that they reply to.
        self.reactions = {}
        self.menus = {}  # By scope and language.
        self.groups = {}
        self.privacy_mode = False
        self.refused_hosts = set()
        self.deleted = set()
        self.two_days_old = set()
        self.blocked_by = set()
        self._ids = itertools.count(1)
        self._queries = {}  # Presses, inline queries and guest messages that wait for their one answer.
        self._flood_ends = {}

    def flood(self, seconds, chat_id=None):
        """Refuses every message for this long, in one chat or in all."""
        self._flood_ends[chat_id] = asyncio.get_running_loop().time() + seconds

    async def api_get_me(self, _params):
        return BOT | {"can_read_all_group_messages": not self.privacy_mode}

    async def api_send_message(self, params):
        group = self._group(params)
        shown = accept_message(params, self.refused_hosts)
        wait = max(self._flood_ends.get(each, 0) for each in (None, shown.member)) - asyncio.get_running_loop().time()
        if wait > 0:
            raise ApiError(429, "Too Many Requests", retry_after=int(wait) + 1)
        require(group.members_can_send or BOT["id"] in group.admins, "not enough rights to send text messages")
        require(shown.topic in {None, *group.topics}, "message thread not found")
        if shown.reply_to in self.deleted:
            require(params["reply_parameters"].get("allow_sending_without_reply"), "message to be replied not found")
            shown.reply_to = None
        shown.id = next(self._ids)
        self.messages[shown.id] = shown
        self.answers[shown.reply_to].append(shown)
        self.sent.put_nowait(shown)
        return self._as_message(shown)

    async def api_edit_message_text(self, params):
        new = accept_message(params, self.refused_hosts)
        names = ("text", "links", "bold", "buttons", "keyboard", "pings", "previews")
        return self._edit(params, {name: getattr(new, name) for name in names})

    async def api_edit_message_reply_markup(self, params):
        return self._edit(params, accept_keyboard(params))

    async def api_delete_message(self, params):
        require(int(params["message_id"]) not in self.two_days_old, "message can't be deleted for everyone")
        self._own(params).is_deleted = True

    async def api_set_message_reaction(self, params):
        self._group(params)
        if not params.get("reaction"):
            self.reactions.pop(int(params["message_id"]), None)
            return
        [reaction] = params["reaction"]
        require(reaction.get("emoji") in REACTIONS, "REACTION_INVALID")
        self.reactions[int(params["message_id"])] = reaction["emoji"]

    async def api_send_chat_action(self, params):
        self.typing.put_nowait(int(params["chat_id"]))

    async def api_answer_callback_query(self, params):
        require(len(params.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        notice = Notice(params.get("text", ""), params.get("show_alert") == "true", params.get("url", ""))
        self._answer(params["callback_query_id"], notice)

    async def api_answer_inline_query(self, params):
        is_shared = params.get("is_personal") != "true" or float(params.get("cache_time", 300)) > 0
        self._answer(params["inline_query_id"], (list(map(accept_article, params["results"])), is_shared))

    async def api_answer_guest_query(self, params):
        shown = self._post_inline(accept_article(params["result"]))
        self._answer(params["guest_query_id"], shown)
        return {"inline_message_id": shown.id}

    async def api_set_my_commands(self, params):
        commands = {each["command"]: each["description"] for each in params["commands"]}
        require(all(re.fullmatch(r"[a-z0-9_]{1,32}", name) for name in commands), "BOT_COMMAND_INVALID")
        require(all(1 <= len(words) <= 256 for words in commands.values()), "command description is invalid")
        self.menus[params["scope"]["type"], params.get("language_code", "")] = commands

    async def api_get_chat_administrators(self, params):
        require(int(params["chat_id"]) < 0, "there are no administrators in the private chat")
        return [_admin(user(member)) for member in self._group(params).admins - {BOT["id"]}]

    async def api_get_chat_member(self, params):
        require(int(params["user_id"]) == BOT["id"], "CHAT_ADMIN_REQUIRED")
        return _admin(BOT) if BOT["id"] in self._group(params).admins else {"status": "member", "user": BOT}

    async def api_get_chat(self, params):
        return chat(int(params["chat_id"])) | {
            "accent_color_id": 0,
            "max_reaction_count": 11,
            "accepted_gift_types": dict.fromkeys(_GIFTS, False),
            "permissions": {"can_send_messages": self._group(params).members_can_send},
        }

    def _group(self, params):
        chat_id = int(params["chat_id"])
        if chat_id in self.blocked_by or (chat_id <= 0 and chat_id not in self.groups):
            raise ApiError(403, "Forbidden: bot was blocked or is not a member")
        group = self.groups.get(chat_id, Group())
        if group.moved_to:
            raise ApiError(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=group.moved_to)
        return group

    def _own(self, params):
        shown = self.messages.get(params.get("inline_message_id") or int(params["message_id"]))
        if "chat_id" in params:
            self._group(params)
        require(shown and not shown.is_deleted and shown.member == int(params.get("chat_id", 0)), "message not found")
        return shown

    def _edit(self, params, changes):
        shown = self._own(params)
        require(replace(shown, **changes) != shown, "message is not modified")
        vars(shown).update(changes, edits=shown.edits + 1)
        return self._as_message(shown) if shown.member else True

    def _post_inline(self, offered):
        shown = replace(offered, id=f"inline-{next(self._ids)}")
        self.messages[shown.id] = shown
        return shown

    def _as_message(self, shown):
        message = {"message_id": shown.id, "date": 1, "chat": chat(shown.member), "from": BOT, "text": shown.text}
        if shown.topic:
            message |= {"is_topic_message": True, "message_thread_id": shown.topic}
        return message | ({"reply_markup": {"inline_keyboard": shown.keyboard}} if shown.keyboard else {})

    def _answer(self, query_id, answer):
        require(query_id in self._queries, "query is too old and response timeout expired or query ID is invalid")
        self._queries.pop(query_id).set_result(answer)


def _admin(who):
    return {"status": "administrator", "user": who, "is_anonymous": False, **dict.fromkeys(_ADMIN_RIGHTS, False)}
