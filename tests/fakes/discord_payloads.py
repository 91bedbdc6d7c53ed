"""The least of each Discord object that discord.py accepts. A member's private channel has the member's id."""


def user(user_id, name="ada", *, bot=False):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": bot}


BOT = user(4242, "factstop", bot=True)
APPLICATION = {
    "id": BOT["id"],
    "name": "factstop",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}
PICTURE = {"id": "1", "size": 1, "filename": "a.png", "url": "https://cdn.example/a", "proxy_url": ""}


def snapshot(content, **fields):
    return {
        "type": 0,
        "content": content,
        "embeds": [],
        "attachments": [],
        "timestamp": "2026-03-03T12:00:00+00:00",
        "edited_timestamp": None,
        **fields,
    }


def message(message_id, member, content, **fields):
    return {"id": str(message_id), "channel_id": str(member), "author": user(member), **snapshot(content, **fields)}


def interaction(interaction_id, member, kind, data):
    return {
        "id": str(interaction_id),
        "application_id": APPLICATION["id"],
        "type": kind,
        "data": data,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "attachment_size_limit": 1,
        "user": user(member),
        "channel": {"id": str(member), "type": 1, "recipients": [user(member)]},
    }
