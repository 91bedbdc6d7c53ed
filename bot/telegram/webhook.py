"""Takes updates that Telegram posts. It sends again whatever does not get a 2xx."""

import asyncio
import hashlib
import hmac
import json
import logging
from functools import partial
from http import HTTPStatus
from typing import NoReturn

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect
from telegram import Bot, Update
from telegram.error import BadRequest

from bot.core.errors import StartError
from bot.telegram.api import call_until_answered, readable
from bot.telegram.intake import KINDS, Intake, is_settled

MAX_UPDATE_BYTES = 1_000_000
LOOK_EVERY_S = 60

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_BAD_ADDRESS = (
    "Telegram refused the webhook's address. FACTSTOP_PUBLIC_URL must be a public https address on port 443, 80, 88 "
    "or 8443. To poll instead, unset FACTSTOP_TELEGRAM_WEBHOOK."
)

log = logging.getLogger(__name__)


class Webhook:
    def __init__(self, token: str) -> None:
        self._secret = hmac.new(token.encode(errors="replace"), b"webhook", hashlib.sha256).hexdigest()
        self._serving: tuple[Bot, Intake] | None = None
        self.router = APIRouter(include_in_schema=False)
        self.router.add_api_route("/telegram", self._receive, methods=["POST"])

    async def run(self, bot: Bot, intake: Intake, url: str) -> NoReturn:
        """It stays registered afterwards, so that Telegram keeps the updates for the next process."""
        self._serving = bot, intake
        try:
            await call_until_answered(partial(self._register, bot, url))
            reported = (await call_until_answered(bot.get_webhook_info)).last_error_date
            while True:
                # Nothing else would tell of a revoked token or a bad certificate.
                await asyncio.sleep(LOOK_EVERY_S)
                state = await call_until_answered(bot.get_webhook_info)
                if state.url != url:
                    log.error("Another program has changed this Telegram bot's webhook. Stop it, and start again.")
                elif state.last_error_date != reported:
                    reported = state.last_error_date
                    log.warning("Telegram could not post to the webhook: %s", state.last_error_message)
        finally:
            self._serving = None

    async def _register(self, bot: Bot, url: str) -> None:
        try:
            await bot.set_webhook(url, allowed_updates=KINDS, secret_token=self._secret)
        except BadRequest:
            raise StartError(_BAD_ADDRESS) from None

    async def _receive(self, request: Request) -> Response:
        if not hmac.compare_digest(request.headers.get(_SECRET_HEADER, "").encode(), self._secret.encode()):
            return Response(status_code=HTTPStatus.FORBIDDEN)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_UPDATE_BYTES:
                    return Response(status_code=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            fields = json.loads(body)
            fields["update_id"] = int(fields["update_id"])
        except ClientDisconnect, ValueError, KeyError, TypeError, OverflowError, RecursionError:
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        if self._serving:
            bot, intake = self._serving
            task = intake.take(Update.de_json(readable(fields), bot))
            await asyncio.wait([task])
            if is_settled(task):
                return Response()
        return Response(status_code=HTTPStatus.SERVICE_UNAVAILABLE)
