"""One GET request to a JSON API, with the failures that all providers share."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus

import aiohttp
from pydantic import BaseModel

from retrieval.search.provider import ProviderError
from retrieval.sources.download import TooLargeError, read_capped

MAX_REPLY_BYTES = 2_000_000

_CHECK_ADDRESS = "Check that the provider's address is the final one of its API, with the right scheme."


@dataclass(frozen=True, slots=True, repr=False)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes

    def parse[Shape: BaseModel](self, shape: type[Shape]) -> Shape:
        """Raises `ProviderError` unless this is a success in the given shape."""
        if self.status != HTTPStatus.OK:
            raise status_error(self.status, self.headers.get("Retry-After", ""))
        try:
            return shape.model_validate(json.loads(self.body))
        except ValueError, RecursionError:
            raise ProviderError("the reply is not the expected JSON", _CHECK_ADDRESS) from None


async def get(
    session: aiohttp.ClientSession, url: str, parameters: Mapping[str, str | int], headers: Mapping[str, str]
) -> Reply:
    # A redirect would carry the key to whichever host it names.
    async with session.get(url, params=parameters, headers=headers, allow_redirects=False) as response:
        try:
            return Reply(response.status, response.headers, await read_capped(response, MAX_REPLY_BYTES))
        except TooLargeError:
            raise ProviderError("the reply is too large", _CHECK_ADDRESS) from None


def status_error(status: int, retry_after: str) -> ProviderError:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        advice = "Too many requests: wait, or raise the quota."
    elif status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        advice = "The fault is the provider's: try again later."
    else:
        advice = _CHECK_ADDRESS
    return ProviderError(f"HTTP {status}", advice, retry_after_s=seconds_to_wait(retry_after))


def seconds_to_wait(retry_after: str) -> float | None:
    """Reads a Retry-After header, which holds either seconds or a date."""
    if (seconds := retry_after.strip()).isdecimal():
        return float(seconds)
    moment = parsedate_tz(retry_after)
    try:
        return max(0.0, mktime_tz(moment) - time.time()) if moment else None
    except ValueError, OverflowError:
        return None
