"""Keeps the token, which is in every request's address, and the members' posts out of the logs."""

import logging
import re

from telegram.error import Conflict, TelegramError

log = logging.getLogger(__name__)


class _WithoutDetails(logging.Handler):
    """python-telegram-bot puts whole updates and server responses in its records' arguments.

    A handler, because a logger's filters do not see its children's records. It runs before the root's handlers.
    """

    def emit(self, record: logging.LogRecord) -> None:
        cause = f" ({type(record.exc_info[1]).__name__})" if record.exc_info else ""
        record.msg = re.sub(r"%[srdf]", "…", str(record.msg)) + cause
        record.args = record.exc_info = None


def keep_secrets_out_of_logs() -> None:
    for name in ("httpx", "httpcore", "telegram"):
        logging.getLogger(name).setLevel(logging.WARNING)
    logging.getLogger("telegram").handlers = [_WithoutDetails()]


def log_polling_error(error: TelegramError) -> None:
    if isinstance(error, Conflict):
        log.error("Another program is reading this Telegram bot's messages. Stop it, or give each its own token.")
    else:
        log.warning("Could not fetch Telegram messages (%s); trying again", type(error).__name__)
