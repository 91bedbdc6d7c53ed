"""Failures: which ones pass, and how the operator is told of them."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


class StartError(Exception):
    """A part cannot run. The message says how to mend it, and holds no secret."""


class UnavailableError(Exception):
    """A platform, the queue or a worker is away for now. The same call may work later."""


def without_message(error: BaseException) -> str:
    """For the log: the error's type and where it arose. Its message may quote a member's post."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


@contextmanager
def logged(what: str) -> Iterator[None]:
    """For work whose failure must stop nothing else."""
    try:
        yield
    except Exception as error:
        log.error("%s failed: %s", what, without_message(error))
