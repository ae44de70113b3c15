"""Our nick: finding one that is free, and getting the right one back."""

import math

from ircbot.net.wire import Fatal

_REGAIN_EVERY = 30
_MOST_TRIES = 20
#: The shortest limit that servers put on a nick's length.
_SAFE_LENGTH = 9


class Nick:
    def __init__(self, wanted: str) -> None:
        self.wanted = self.current = wanted
        self.regain_at = math.inf
        self._tries = 0

    def fall_back(self, reason: str) -> str:
        """The next nick to try while registering."""
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise Fatal(f"The server accepts no nick like {self.wanted}: {reason}")
        short = f"{self.wanted[: _SAFE_LENGTH - 2]}{self._tries}"
        self.current = f"{self.wanted}_" if self._tries == 1 else short
        return self.current

    def settle(self, nick: str, now: float) -> None:
        """The server has said what we are called."""
        self.current = nick
        self.regain_at = math.inf if nick == self.wanted else now + _REGAIN_EVERY

    def regain(self, now: float) -> str:
        self.regain_at = now + _REGAIN_EVERY
        return f"NICK {self.wanted}"
