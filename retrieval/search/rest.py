"""How long a failing provider is left alone."""

import math
from collections.abc import Callable

FIRST_REST_S = 30.0
LONGEST_REST_S = 900.0
SHORTEST_RETRY_AFTER_S = 1.0
LONGEST_RETRY_AFTER_S = 86_400.0  # A mistaken header, or a quota since raised, must not need a restart.


class Rest:
    """Lasts as long as the provider asks, or else doubles with each failure in a row."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until = -math.inf
        self._next_rest_s = FIRST_REST_S

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._until - self._clock())

    def after_failure(self, retry_after_s: float | None) -> None:
        if retry_after_s is not None:
            wait_s = min(max(retry_after_s, SHORTEST_RETRY_AFTER_S), LONGEST_RETRY_AFTER_S)
            self._until = max(self._until, self._clock() + wait_s)
        elif not self.seconds_left:  # Searches that were in flight together fail as one.
            self._until = self._clock() + self._next_rest_s
            self._next_rest_s = min(2 * self._next_rest_s, LONGEST_REST_S)

    def after_success(self) -> None:
        self._next_rest_s = FIRST_REST_S
