"""How often one member or one group may ask."""

import math
import time

import limits
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from bot.core.chat.events import Origin
from bot.core.language import say, say_count

_ONE_REFUSAL = limits.parse("1/minute")


class Allowance:
    """Kept in memory: one process at a time serves a platform."""

    def __init__(self, member_limit: str, group_limit: str) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())
        self._of_member, self._of_group = limits.parse_many(member_limit), limits.parse_many(group_limit)
        # So that one member cannot use up a group's.
        self._share = [type(limit)(math.ceil(limit.amount / 2), limit.multiples) for limit in self._of_group]

    def spend(self, origin: Origin) -> str:
        """The `refusal`, if there is one. Then nothing is spent."""
        if not (refusal := self.refusal(origin)):
            for each in self._limits_on(origin):
                self._limiter.hit(*each)
        return refusal

    def refusal(self, origin: Origin) -> str:
        """Empty if a question may be checked now. Otherwise it says when to try again."""
        reached = [
            (self._limiter.get_window_stats(limit, whose).reset_time, whose)
            for limit, whose in self._limits_on(origin)
            if not self._limiter.test(limit, whose)
        ]
        if not reached:
            return ""
        free_at, whose = max(reached)
        minutes = max(1, math.ceil((free_at - time.time()) / 60))
        return " ".join(
            [
                say("This group has sent many posts.")
                if whose.startswith("group")
                else say("You have sent many posts."),
                say_count(
                    "I will check no more for {count} minute: send them again then.",
                    "I will check no more for {count} minutes: send them again then.",
                    minutes,
                ),
            ]
        )

    def may_refuse_aloud(self, origin: Origin) -> bool:
        """Or the refusals themselves would flood the chat. An answer that a platform waits for is always given."""
        return bool(origin.address.route) or self._limiter.hit(_ONE_REFUSAL, f"refusal {origin.member_id}")

    def _limits_on(self, origin: Origin) -> list[tuple[limits.RateLimitItem, str]]:
        member, group = f"member {origin.member_id}", f"group {origin.address.chat_id}"
        due = [(limit, member) for limit in self._of_member]
        if origin.in_group:
            due += [(limit, group) for limit in self._of_group]
            due += [(limit, f"{member} in {group}") for limit in self._share]
        return due
