"""Failures, as the operator is told of them."""

import traceback


class StartError(Exception):
    """A part cannot run. The message says how to mend it, and holds no secret."""


def without_message(error: BaseException) -> str:
    """For the log: the error's type and where it arose. Its message may quote a member's post."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
