"""Reading a reply whose size we do not control."""

import aiohttp


class TooLargeError(Exception):
    pass


async def read_capped(response: aiohttp.ClientResponse, max_bytes: int) -> bytes:
    """Counts bytes after decompression, as Content-Length may be absent or describe the packed body."""
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > max_bytes:
            raise TooLargeError
    return bytes(body)
