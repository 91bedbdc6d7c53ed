"""Logs as JSON lines, or plain ones on a terminal. A line about a check carries its id."""

import logging
import re
import sys
import threading

import structlog
from structlog.typing import EventDict

from bot.core.errors import without_message

log = logging.getLogger(__name__)


def configure_logs() -> None:
    renderer = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[
                structlog.contextvars.merge_contextvars,
                structlog.stdlib.add_log_level,
                structlog.stdlib.add_logger_name,
                structlog.stdlib.ExtraAdder(["verdict", "basis", "platform", "occasion", "seconds"]),
                structlog.processors.TimeStamper("iso"),
                _without_quotations,
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                renderer,
            ]
        )
    )
    logging.basicConfig(handlers=[handler], force=True)
    for package in ("bot", "retrieval"):
        logging.getLogger(package).setLevel(logging.INFO)
    # It warns of every ticket that another worker has already taken.
    logging.getLogger("taskiq").setLevel(logging.ERROR)
    # Python would print these as they are, with their messages.
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _traceback: log.critical("The process failed", exc_info=error)
    threading.excepthook = lambda raised: log.error("A thread failed", exc_info=raised.exc_value)
    sys.unraisablehook = lambda raised: log.error("A clean-up failed", exc_info=raised.exc_value)


def _without_quotations(_logger: object, _level: str, event: EventDict) -> EventDict:
    """A library's exception may quote a post, or an address with a token in it."""
    if (raised := event.pop("exc_info", None)) and raised[1]:
        event["error"] = without_message(raised[1])
    if event["logger"] == "asyncio":  # It adds a callback's arguments, and a task's result or exception.
        event["event"] = re.split(r"[\n(<]", event["event"], maxsplit=1)[0]
    return event
