"""How many commands each person may give."""

from ircbot.net.pace import Pace

#: Commands that one user may give at once. After that, they get one in each send interval.
BURST = 30
_TIDY_AT = 1000


class Throttle:
    def __init__(self, interval: float) -> None:
        self._interval = interval
        self._paces: dict[str, Pace] = {}

    def allows(self, user: str, now: float) -> bool:
        pace = self._paces.get(user)
        return pace is None or pace.free_at <= now

    def is_rested(self, user: str, now: float) -> bool:
        pace = self._paces.get(user)
        return pace is None or pace.is_idle(now)

    def charge(self, user: str, commands: float, now: float) -> None:
        """However much a user has cost, a minute or so of quiet pays for it."""
        if len(self._paces) > _TIDY_AT:
            self._paces = {who: pace for who, pace in self._paces.items() if not pace.is_idle(now)}
        pace = self._paces.setdefault(user, Pace(BURST, self._interval))
        if pace.free_at <= now + BURST * self._interval:
            pace.spend(now, min(commands, BURST / 3))
