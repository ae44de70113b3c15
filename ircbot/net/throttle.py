"""Keeps one user from taking all the lines that the network allows us."""

from ircbot.net.outbox import Pace
from ircbot.referee.people.network import Reply
from ircbot.text import size

#: Commands that one user may give at once. After that, they get one in each send interval.
BURST = 30
#: A command counts again for each further this many bytes that its replies take.
_BYTES_IN_A_COMMAND = 80
_TIDY_AT = 1000


class Throttle:
    def __init__(self, interval: float) -> None:
        self._interval = interval
        self._paces: dict[str, Pace] = {}
        self._warned: set[str] = set()

    def allows(self, user: str, now: float) -> bool:
        pace = self._paces.get(user)
        if pace and pace.is_idle(now):
            self._warned.discard(user)
        return pace is None or pace.free_at <= now

    def first_refusal(self, user: str) -> bool:
        """True once for each flood: until the user has been quiet for long enough to recover."""
        first = user not in self._warned
        self._warned.add(user)
        return first

    def forgive(self, user: str) -> None:
        self._warned.discard(user)

    def charge(self, user: str, replies: list[Reply], now: float) -> None:
        if not self._interval:
            return
        if len(self._paces) > _TIDY_AT:
            self._paces = {who: pace for who, pace in self._paces.items() if not pace.is_idle(now)}
            self._warned &= self._paces.keys()
        cost = sum(size(reply.text) for reply in replies) / _BYTES_IN_A_COMMAND
        pace = self._paces.setdefault(user, Pace(BURST, self._interval))
        pace.spend(now, min(max(1, cost), BURST / 3))
