"""How long to wait before trying again."""

import random


class Backoff:
    """Doubles from `first` to `longest`, with jitter so that many clients do not return as one."""

    def __init__(self, first: float, longest: float) -> None:
        self._first = first
        self._longest = longest
        self._delay = first

    def next(self) -> float:
        delay, self._delay = self._delay, min(self._delay * 2, self._longest)
        return delay * random.uniform(0.75, 1.0)

    def reset(self) -> None:
        self._delay = self._first
