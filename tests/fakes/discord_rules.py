"""What Discord accepts in a message, and what the member then sees."""

import re
from dataclasses import dataclass

_SUPPRESS_EMBEDS = 1 << 2
_TOKEN = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"
    r"|\[(?P<label>[^\[\]\n]+)\]\(<(?P<address>https?://[^\s<>()]*)>\)"
    r"|(?P<markup>\*\*|[*_`<\[]|~~|\|\||^ *(?:#{1,3}|-#?|>) |https?://)",
    re.MULTILINE,
)


class ApiError(Exception):
    def __init__(self, status, code, message, **fields):
        self.status = status
        self.body = {"code": code, "message": message, **fields}


@dataclass
class Shown:
    member: int  # Whose private chat it is in, or who alone sees it. 0 if a whole chat does.
    text: str  # As displayed, without Markdown.
    links: list[tuple[str, str]]  # Label and address.
    markup: list[str]  # Every other mark that Discord would act on.
    buttons: dict[str, str]  # Label to custom id.
    reply_to: int | None
    pings: bool
    previews: bool
    id: int = 0
    channel: int = 0
    is_ephemeral: bool = False
    edits: int = 0


def accept_message(body, member, refused_hosts=()):
    """Raises `ApiError` where Discord would refuse this body."""
    content = body.get("content") or ""
    if not content.strip():
        raise ApiError(400, 50006, "Cannot send an empty message")
    rows = body.get("components", [])
    buttons = [button for row in rows for button in row["components"]]
    _require(len(content.encode("utf-16-le")) // 2 <= 2000, "content must be 2000 or fewer in length")
    _require(len(str(body.get("nonce", ""))) <= 25, "nonce is too long")
    _require(len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows), "too many components")
    _require(all(len(button["custom_id"]) <= 100 and len(button["label"]) <= 80 for button in buttons), "bad button")
    _require(len({button["custom_id"] for button in buttons}) == len(buttons), "a custom id is repeated")
    _require(not body.get("embeds"), "this fake does not show embeds")
    if any(f"://{host}" in content for host in refused_hosts):
        raise ApiError(400, 240000, "Message blocked by harmful links filter")
    text, links, markup = _display(content)
    mentions = body.get("allowed_mentions")
    reply_to = body.get("message_reference", {}).get("message_id")
    return Shown(
        member=member,
        text=text,
        links=links,
        markup=markup,
        buttons={button["label"]: button["custom_id"] for button in buttons},
        reply_to=int(reply_to) if reply_to else None,
        pings=mentions is None or any(mentions.values()),
        previews=not body.get("flags", 0) & _SUPPRESS_EMBEDS and any("://" in mark for mark in markup),
    )


def accept_command(command):
    is_menu = command["type"] == 3
    for part in [command, *command.get("options", [])]:
        for name in [part["name"], *part.get("name_localizations", {}).values()]:
            _require(re.fullmatch(r".{1,32}" if is_menu else r"[-_a-z0-9]{1,32}", name), "bad command name")
        for words in [] if is_menu else [part["description"], *part.get("description_localizations", {}).values()]:
            _require(1 <= len(words) <= 100, "bad command description")


def _display(content):
    links, markup = [], []

    def show(token):
        if token["label"]:
            links.append((token["label"], token["address"]))
            # Backslashes escape nothing in a label.
            markup.extend(re.findall(r"[\\*_`<]|~~|\|\||https?://", token["label"]))
        elif token["markup"]:
            markup.append(token["markup"])
        return token["escaped"] or token["label"] or token["markup"].replace("**", "")

    return _TOKEN.sub(show, content), links, markup


def _require(condition, problem):
    if not condition:
        raise ApiError(400, 50035, f"Invalid Form Body: {problem}")
