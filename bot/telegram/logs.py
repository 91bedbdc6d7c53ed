"""Keeps the token, which is in every request's address, and the members' posts out of the logs."""

import logging
import re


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
