"""A model that loads when it is first needed, and only if there is memory for it."""

import logging
import math
import threading
import time
from collections.abc import Callable
from pathlib import Path

import psutil

SPARE_MB = 200  # Left for the checks themselves.
RETRY_AFTER_S = 300
CONTROL_GROUP = Path("/sys/fs/cgroup")

log = logging.getLogger(__name__)


class DeclinedError(Exception):
    """Memory is short, or the model could not be downloaded."""


def free_mb() -> float:
    """A container is killed at its own limit, whatever the machine has free."""
    free: float = psutil.virtual_memory().available
    limit = CONTROL_GROUP / "memory.max"
    if limit.exists() and (allowed := limit.read_text().strip()).isdigit():
        used = dict(line.split() for line in (CONTROL_GROUP / "memory.stat").read_text().splitlines())
        free = min(free, int(allowed) - int(used["anon"]))
    return free / 1e6


class OnDemand[Model]:
    """Safe to share between threads."""

    def __init__(
        self, name: str, load: Callable[[], Model], needs_mb: int, free_mb: Callable[[], float] = free_mb
    ) -> None:
        self._name, self._load, self._needs_mb, self._free_mb = name, load, needs_mb, free_mb
        self._loading = threading.Lock()
        self._retry_at = -math.inf
        self.loaded: Model | None = None

    def get(self) -> Model:
        """The first call blocks, perhaps for a download. Raises `DeclinedError`."""
        with self._loading:
            if self.loaded is None and time.monotonic() >= self._retry_at:
                try:
                    if self._free_mb() < self._needs_mb + SPARE_MB:
                        raise MemoryError(f"it needs {self._needs_mb + SPARE_MB} MB free")
                    self.loaded = self._load()
                except (MemoryError, OSError, RuntimeError, ImportError) as error:
                    self._retry_at = time.monotonic() + RETRY_AFTER_S
                    log.warning("The model for %s was not loaded: %s", self._name, error)
            if self.loaded is None:
                raise DeclinedError(self._name)
            return self.loaded
