"""The least of each Discord object that discord.py accepts."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

ADD_REACTIONS, VIEW, SEND, READ_HISTORY, SEND_IN_THREADS = 1 << 6, 1 << 10, 1 << 11, 1 << 16, 1 << 38
ADMINISTRATOR, MANAGE_SERVER = 1 << 3, 1 << 5
EPHEMERAL = 1 << 6
OWNER = 1

_PRIVATE_CHANNELS = 10**12


def user(user_id, name="ada", *, bot=False):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": bot}


BOT = user(424242424242424242, "factstop", bot=True)
BOT_ID = int(BOT["id"])
APPLICATION = {
    "id": BOT["id"],
    "name": "factstop",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user(OWNER),
    "verify_key": "",
    "flags": 0,
}


@dataclass
class Server:
    """Its channels' and roles' ids follow its own."""

    id: int
    has_bot: bool = True
    admins: dict[int, int] = field(default_factory=dict)  # Each with `MANAGE_SERVER` or `ADMINISTRATOR`.
    bot_may: int = ADD_REACTIONS | VIEW | SEND | READ_HISTORY | SEND_IN_THREADS
    allows_members_apps: bool = True

    def __post_init__(self):
        self.general, self.other, self.thread, self.bot_role = range(self.id + 1, self.id + 5)

    def channel(self, channel_id):
        common = {"id": str(channel_id), "guild_id": str(self.id), "name": "a"}
        if channel_id != self.thread:
            return common | {"type": 0, "position": 0}
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": now()}
        counts = {"owner_id": "1", "message_count": 0, "member_count": 0}
        return common | counts | {"type": 11, "parent_id": str(self.general), "thread_metadata": metadata}

    def member(self, member_id):
        role = self.bot_role if member_id == BOT_ID else self.admins.get(member_id)
        return {"user": BOT if member_id == BOT_ID else user(member_id), "roles": [str(role)] * bool(role), "flags": 0}

    def described(self):
        grants = {self.id: 0, MANAGE_SERVER: MANAGE_SERVER, ADMINISTRATOR: ADMINISTRATOR, self.bot_role: self.bot_may}
        roles = [{"id": str(role), "name": "r", "permissions": str(granted)} for role, granted in grants.items()]
        roles[-1] |= {"managed": True, "tags": {"bot_id": BOT["id"]}}
        return {"id": str(self.id), "name": "Eastwick", "owner_id": str(OWNER), "roles": roles}

    def in_full(self):
        channels = [self.channel(self.general), self.channel(self.other)]
        return self.described() | {
            "channels": channels,
            "threads": [self.channel(self.thread)],
            "members": [self.member(BOT_ID)],
        }


def now():
    return datetime.now(UTC).isoformat()


def chat_with(member):
    """The id of a member's private channel with the bot."""
    return member + _PRIVATE_CHANNELS


def member_of(channel):
    """0 if the channel is a server's."""
    return channel - _PRIVATE_CHANNELS if _PRIVATE_CHANNELS < channel < 2 * _PRIVATE_CHANNELS else 0


def private_channel(member):
    return {"id": str(chat_with(member)), "type": 1, "recipients": [user(member)]}


def snapshot(content, **fields):
    blank = {"type": 0, "embeds": [], "attachments": [], "timestamp": now(), "edited_timestamp": None}
    return blank | {"content": content, **fields}


def message(message_id, channel, author, content, **fields):
    return {"id": str(message_id), "channel_id": str(channel), "author": author, **snapshot(content, **fields)}


def without_content(whole):
    """What an app that lacks the message-content intent gets of a message."""
    is_exempt = "guild_id" not in whole or whole["author"] == BOT or BOT in whole.get("mentions", [])
    blank = {} if is_exempt else {"content": "", "embeds": [], "attachments": [], "message_snapshots": []}
    if quoted := whole.get("referenced_message"):
        blank["referenced_message"] = without_content(quoted)
    return whole | blank


def interaction(interaction_id, member, server, channel, kind, data, **fields):
    if server:
        installs = {"0": str(server.id)} if server.has_bot else {"1": str(member)}
        where = {"guild_id": str(server.id), "member": server.member(member), "channel": server.channel(channel)}
    else:
        installs, where = {"0": "0"}, {"user": user(member), "channel": private_channel(member)}
    return {
        "id": str(interaction_id),
        "application_id": APPLICATION["id"],
        "type": kind,
        "data": data,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "attachment_size_limit": 1,
        "context": 0 if server else 1,
        "authorizing_integration_owners": installs,
        **where,
        **fields,
    }
