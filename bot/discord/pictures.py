"""Attachments, named so that they can be fetched after their address has expired."""

from http import HTTPStatus

import aiohttp
import discord
from discord.http import Route
from yarl import URL

from bot.core.chat.messenger import UndeliverableError
from bot.core.checker import MAX_PICTURE_BYTES, picture_too_large
from bot.core.errors import UnavailableError
from bot.discord.faults import requesting

TIMEOUT_S = 30

_HOSTS = (URL("https://cdn.discordapp.com"), URL("https://media.discordapp.net"))
_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif", "image/bmp", "image/tiff", "image/avif")


def is_picture(attachment: discord.Attachment) -> bool:
    return (attachment.content_type or "").startswith(_TYPES)


def name_of(attachment: discord.Attachment, message: discord.Message | None) -> str:
    return f"{attachment.url}#{message.channel.id}/{message.id}" if message else attachment.url


async def download(client: discord.Client, picture: str) -> bytes:
    url, _, holder = picture.partition("#")
    with requesting(client):
        try:
            return await _get(url)
        except UndeliverableError:
            if not holder:
                raise
        # Discord signs the address anew each time that the message is read.
        channel_id, message_id = map(int, holder.split("/"))
        message = await client.get_partial_messageable(channel_id).fetch_message(message_id)
        forwarded = [each for snapshot in message.message_snapshots for each in snapshot.attachments]
        for attachment in [*message.attachments, *forwarded]:
            if URL(attachment.url).path == URL(url).path:
                return await _get(attachment.url)
    raise UndeliverableError("The picture was removed")


async def _get(address: str) -> bytes:
    url = URL(address)
    if not url.absolute or url.origin() not in (*_HOSTS, URL(Route.BASE).origin()):
        raise UndeliverableError("Not one of Discord's attachments")
    timeout = aiohttp.ClientTimeout(TIMEOUT_S)
    async with aiohttp.request("GET", url, allow_redirects=False, timeout=timeout) as response:
        if response.status == HTTPStatus.TOO_MANY_REQUESTS or response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise UnavailableError(f"Discord answered {response.status}")
        if response.status != HTTPStatus.OK:
            raise UndeliverableError(f"Discord answered {response.status}")
        body = bytearray()
        async for chunk in response.content.iter_any():
            body += chunk
            if len(body) > MAX_PICTURE_BYTES:
                raise picture_too_large()
        return bytes(body)
