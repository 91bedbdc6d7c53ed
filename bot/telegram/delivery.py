"""Gets a reply to the member. Flood limits are waited out below this, by the rate limiter."""

import asyncio
import logging
from contextlib import suppress

from telegram import LinkPreviewOptions, Message, ReplyParameters
from telegram.constants import ChatAction
from telegram.error import BadRequest, NetworkError, TelegramError

from bot.core.reply import Reply
from bot.telegram.render import pages, pages_with_addresses_spelled_out, render

log = logging.getLogger(__name__)

RETRY_PAUSES_S = (1.0, 3.0)
TYPING_REFRESH_S = 4.0  # Telegram shows it for five.


async def deliver(reply: Reply, post: Message) -> None:
    for number, page in enumerate(pages(reply)):
        try:
            await _send_with_retries(page, post, quote=number == 0)
        except BadRequest:
            log.warning("Telegram refused a reply; sending it again with its links as text")
            for part, plain_page in enumerate(pages_with_addresses_spelled_out(page)):
                await _send_with_retries(plain_page, post, quote=number == part == 0)


async def show_typing(post: Message, until: asyncio.Event) -> None:
    with suppress(TelegramError):
        while not until.is_set():
            await post.reply_chat_action(ChatAction.TYPING)
            with suppress(TimeoutError):
                await asyncio.wait_for(until.wait(), TYPING_REFRESH_S)


async def _send_with_retries(page: Reply, post: Message, *, quote: bool) -> None:
    """A request that timed out may have arrived, but a reply sent twice is better than none."""
    for pause in RETRY_PAUSES_S:
        try:
            return await _send(page, post, quote=quote)
        except BadRequest:  # A subclass of NetworkError, though no retry can mend it.
            raise
        except NetworkError:
            await asyncio.sleep(pause)
    return await _send(page, post, quote=quote)


async def _send(page: Reply, post: Message, *, quote: bool) -> None:
    message = render(page)
    await post.chat.send_message(
        message.text,
        entities=message.entities,
        reply_markup=message.buttons,
        link_preview_options=LinkPreviewOptions(is_disabled=True),
        reply_parameters=ReplyParameters(post.message_id, allow_sending_without_reply=True) if quote else None,
        message_thread_id=post.message_thread_id if post.is_topic_message else None,
    )
