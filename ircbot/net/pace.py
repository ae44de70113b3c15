"""How often a line may be sent."""

import math


class Pace:
    """A token bucket: `burst` at once, then one in each `interval`."""

    def __init__(self, burst: float, interval: float) -> None:
        self._slack = (burst - 1) * interval
        self._interval = interval
        self._paid_until = -math.inf

    @property
    def free_at(self) -> float:
        return self._paid_until - self._slack

    @property
    def idle_at(self) -> float:
        """When the whole burst is free again."""
        return self._paid_until

    def spend(self, now: float, tokens: float = 1) -> None:
        self._paid_until = max(self._paid_until, now) + tokens * self._interval

    def is_idle(self, now: float) -> bool:
        return self._paid_until <= now

    def lines_until(self, now: float, deadline: float) -> int:
        """How many could be sent from now to then."""
        return (
            math.floor((deadline - max(self._paid_until, now) + self._slack) / self._interval) + 1
        )
