"""What a Telegram message holds, and who sent it where."""

from collections.abc import Iterator

from telegram import Chat, ExternalReplyInfo, Message, MessageEntity, MessageOrigin, MessageOriginChannel, User

from bot.core.chat.events import Address, Content, Origin
from bot.telegram.rich import rich_lines, rich_links

GROUPS = (Chat.GROUP, Chat.SUPERGROUP)
LEGIBLE_SIDE_PX = 720

_PICTURE_TYPES = {f"image/{kind}" for kind in ("bmp", "gif", "jpeg", "png", "tiff", "webp")}


def origin_of(message: Message, presser: User | None = None) -> Origin:
    """Of the message's sender, or of a member who presses a button on it."""
    # A message in a chat's name comes from a placeholder user, which all such senders share.
    sender = presser or message.sender_chat or message.from_user or message.chat
    topic = (message.message_thread_id or 0) if message.is_topic_message else 0
    in_group = message.chat.type in GROUPS
    return Origin(
        address=Address(chat_id=message.chat_id, channel_id=topic, message_id=message.message_id),
        member_id=sender.id,
        language=(sender.language_code or "") if isinstance(sender, User) else "",
        is_private=message.chat.type == Chat.PRIVATE,
        in_group=in_group,
        section_id=topic,
        speaks_for_group=in_group and sender.id == message.chat_id,
    )


def content_of(message: Message) -> Content:
    rich = message.api_kwargs.get("rich_message")
    text = _with_strikes(message) or "\n".join(filter(None, rich_lines(rich)))
    hidden = [entity.url for entity in (*message.entities, *message.caption_entities) if entity.url]
    content = _content(message, text, [*hidden, *rich_links(rich)], message.forward_origin)
    return content.model_copy(update={"has_other_media": bool(message.effective_attachment) and not content.pictures})


def replied_content(message: Message) -> Content | None:
    """What the message answers: the part that it quotes, or else the whole."""
    quote = message.quote
    text = quote.text if quote else ""
    if elsewhere := message.external_reply:
        return _content(elsewhere, text, [], elsewhere.origin)  # Its text comes only as a quote.
    replied = message.reply_to_message
    if replied is None:
        return None
    if quote:
        return _content(None, text, [], replied.forward_origin)
    # An ordinary reply starts a thread too, so the id alone does not mark a root.
    is_root = replied.message_id == message.message_thread_id and (
        message.is_topic_message or replied.is_automatic_forward
    )
    return None if is_root else content_of(replied)


def _with_strikes(message: Message) -> str:
    """Marked as people type it, since what is crossed out is not claimed. Offsets count UTF-16 units."""
    units = (message.text or message.caption or "").encode("utf-16-le", "surrogatepass")
    struck = [
        each for each in (*message.entities, *message.caption_entities) if each.type == MessageEntity.STRIKETHROUGH
    ]
    for edge in sorted((2 * at for each in struck for at in (each.offset, each.offset + each.length)), reverse=True):
        units = units[:edge] + "~~".encode("utf-16-le") + units[edge:]
    return units.decode("utf-16-le", "surrogatepass")


def _content(
    post: Message | ExternalReplyInfo | None, text: str, links: list[str], original: MessageOrigin | None
) -> Content:
    # An author can delete an address from the text and keep its preview.
    preview = post.link_preview_options if post else None
    if preview and isinstance(preview.url, str) and preview.url not in text:
        links = [*links, preview.url]
    return Content(
        text=text,
        links=[link for link in dict.fromkeys(links) if link.lower().startswith(("https://", "http://"))],
        source=_channel_post(original),
        pictures=list(_pictures(post)) if post else [],
        is_forward=original is not None,
    )


def _pictures(post: Message | ExternalReplyInfo) -> Iterator[str]:
    if sizes := sorted(post.photo or (), key=lambda size: size.width):
        yield next((size for size in sizes if min(size.width, size.height) >= LEGIBLE_SIDE_PX), sizes[-1]).file_id
    if post.document and post.document.mime_type in _PICTURE_TYPES:
        yield post.document.file_id


def _channel_post(original: MessageOrigin | None) -> str:
    if isinstance(original, MessageOriginChannel) and original.chat.username:
        return f"https://t.me/{original.chat.username}/{original.message_id}"
    return ""
