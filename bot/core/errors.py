"""Failures that the operator can mend."""


class StartError(Exception):
    """A part cannot run. The message says how to mend it, and holds no secret."""
