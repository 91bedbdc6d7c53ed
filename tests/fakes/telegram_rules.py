"""What Telegram accepts in a message, and what the member then sees."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

REACTIONS = {"👀", "🤔", "👍", "👎"}


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}


@dataclass
class Shown:
    member: int  # The chat's id. An inline message has 0.
    text: str
    links: list[tuple[str, str]]  # Label and address.
    bold: list[str]
    buttons: dict[str, str]  # Label to callback data.
    reply_to: int | None
    pings: bool
    previews: bool
    topic: int | None = None
    id: int | str = 0  # An inline message's is a string.
    keyboard: list = field(default_factory=list)
    edits: int = 0
    is_deleted: bool = False


def accept_message(params, refused_hosts=()):
    """Raises `ApiError` where Telegram would refuse these sendMessage parameters."""
    text, entities = params.get("text", ""), params.get("entities", [])
    units = text.encode("utf-16-le")
    require(text.strip(), "message text is empty")
    require(len(units) // 2 <= 4096, "message is too long")
    require(len(entities) <= 100, "ENTITIES_TOO_LONG")
    require("parse_mode" not in params, "this fake does not parse markup")
    links, bold = [], []
    for entity in entities:
        start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
        require(0 <= start < end <= len(units), "entity is outside the text")
        try:
            covered = units[start:end].decode("utf-16-le")
        except UnicodeDecodeError:
            raise ApiError(400, "Bad Request: entity ends in the middle of a UTF-16 symbol") from None
        if entity["type"] == "text_link":
            host = _host(entity["url"])
            require("." in host and host not in refused_hosts, f"entity URL '{entity['url']}' is invalid")
            links.append((covered, entity["url"]))
        elif entity["type"] == "bold":
            bold.append(covered)
    return Shown(
        member=int(params.get("chat_id", 0)),
        text=text,
        links=links,
        bold=bold,
        reply_to=params.get("reply_parameters", {}).get("message_id"),
        pings=bool(re.search(r"(?<![\w/])@\w{3}", text, re.ASCII)),
        previews=not params.get("link_preview_options", {}).get("is_disabled"),
        topic=int(params.get("message_thread_id", 0)) or None,
        **accept_keyboard(params),
    )


def accept_keyboard(params):
    rows = params.get("reply_markup", {}).get("inline_keyboard", [])
    buttons = {button["text"]: button["callback_data"] for row in rows for button in row}
    require(all(1 <= len(data.encode()) <= 64 for data in buttons.values()), "BUTTON_DATA_INVALID")
    return {"buttons": buttons, "keyboard": rows}


def accept_article(result):
    require(result["title"] and 1 <= len(result["id"].encode()) <= 64, "RESULT_ID_INVALID")
    content = result["input_message_content"]
    return accept_message({**content, "text": content["message_text"], "reply_markup": result.get("reply_markup", {})})


def _host(url):
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def require(condition, description):
    if not condition:
        raise ApiError(400, f"Bad Request: {description}")
