"""Gets a reply to the member. Flood limits are waited out below this, by discord.py."""

import asyncio
import logging
import secrets
from contextlib import suppress
from http import HTTPStatus

import aiohttp
import discord

from bot.core.reply import Reply
from bot.discord.render import buttons, content, pages, pages_without_links

log = logging.getLogger(__name__)

RETRY_PAUSES_S = (1.0, 3.0)
TYPING_REFRESH_S = 8.0  # Discord shows it for ten.

REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


async def deliver(reply: Reply, post: discord.Message) -> None:
    for number, page in enumerate(pages(reply)):
        try:
            await _send_with_retries(page, post, quote=number == 0)
        except discord.HTTPException as error:
            if not _is_refusal(error):
                raise
            log.warning("Discord refused a reply (code %s); sending it again without links", error.code)
            for part, plain_page in enumerate(pages_without_links(page)):
                await _send_with_retries(plain_page, post, quote=number == part == 0)


async def show_typing(post: discord.Message) -> None:
    """Runs until it is cancelled."""
    with suppress(*REQUEST_ERRORS):
        while True:
            await post.channel.typing()
            await asyncio.sleep(TYPING_REFRESH_S)


def _is_refusal(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN)


async def _send_with_retries(page: Reply, post: discord.Message, *, quote: bool) -> None:
    # Discord drops a repeat of a nonce, so a retry cannot double the reply.
    nonce = secrets.token_hex(12)
    for pause in RETRY_PAUSES_S:
        try:
            return await _send(page, post, nonce, quote=quote)
        except REQUEST_ERRORS as error:
            if _is_refusal(error):
                raise
            await asyncio.sleep(pause)
    return await _send(page, post, nonce, quote=quote)


async def _send(page: Reply, post: discord.Message, nonce: str, *, quote: bool) -> None:
    await post.channel.send(
        content(page),
        view=buttons(page),
        nonce=nonce,
        suppress_embeds=True,
        reference=post.to_reference(fail_if_not_exists=False) if quote else None,  # type: ignore[arg-type]
    )
