"""Lines that are worth sending only while nothing else needs the network."""

#: Seconds after which such a line is no longer of use.
_PATIENCE = 10
_MOST_KEPT = 20


class SpareLines:
    def __init__(self) -> None:
        #: By whom each is for, with the time at which it goes stale.
        self._lines: dict[str, tuple[str, float]] = {}

    def __bool__(self) -> bool:
        return bool(self._lines)

    def put(self, nick: str, text: str, now: float) -> None:
        if len(self._lines) < _MOST_KEPT or nick in self._lines:
            self._lines[nick] = f"NOTICE {nick} :{text}", now + _PATIENCE

    def take(self, now: float) -> str:
        """The oldest that is still of use, or ""."""
        while self._lines:
            line, stale_at = self._lines.pop(next(iter(self._lines)))
            if now < stale_at:
                return line
        return ""

    def drop(self, nick: str) -> None:
        self._lines.pop(nick, None)

    def clear(self) -> None:
        self._lines.clear()
