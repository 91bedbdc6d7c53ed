"""Logs as JSON lines, or plain ones on a terminal. A line about a check carries its id."""

import logging
import sys

import structlog
from structlog.typing import EventDict

from bot.core.errors import without_message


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
                _without_error_message,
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


def _without_error_message(_logger: object, _level: str, event: EventDict) -> EventDict:
    """A library's exception may quote a post, or an address with a token in it."""
    if (raised := event.pop("exc_info", None)) and raised[1]:
        event["error"] = without_message(raised[1])
    return event
