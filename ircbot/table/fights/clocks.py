"""The time that each open question has left. A restart winds a short clock back up."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass

from ircbot.engine.refusal import Misuse
from ircbot.text import fold, plural

_DURATION = re.compile(r"([0-9]{1,7}) ?(?:([smhd])[a-z]*)?")
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
#: A clock of this many seconds or more is stored, and so runs on while the bot is away.
LONG_CLOCK = 3600
#: What is always left of one when the bot comes back, since an answer may have gone unheard.
GRACE = 600


@dataclass
class Countdown:
    question: Hashable
    seconds: int
    #: How much of that had gone by when it was set.
    spent: float
    due: float = math.inf
    reminded: bool = False


class Clocks:
    def __init__(self) -> None:
        self._countdowns: dict[str, Countdown] = {}
        #: Nothing is due before this. It may be early, which spares a search on every command.
        self.next_due = math.inf
        #: The channels whose clocks are set, and wait until their questions have been sent.
        self.unstarted: set[str] = set()

    def watch(self, channel: str, question: Hashable, seconds: int, spent: float = 0) -> None:
        """Sets the channel's clock, unless it is already timing that question."""
        running = self._countdowns.get(channel)
        if not running or (running.question, running.seconds) != (question, seconds):
            self._countdowns[channel] = Countdown(question, seconds, spent)
            self.unstarted.add(channel)

    def start(self, channel: str, now: float) -> None:
        self.unstarted.remove(channel)
        countdown = self._countdowns[channel]
        countdown.due = now + countdown.seconds / 2 - countdown.spent
        if countdown.due < now:  # The question that has just been sent again is the reminder.
            countdown.due = now + max(GRACE, countdown.seconds - countdown.spent)
            countdown.reminded = True
        self.next_due = min(self.next_due, countdown.due)

    def stop(self, channel: str) -> None:
        self._countdowns.pop(channel, None)
        self.unstarted.discard(channel)

    def due(self, now: float) -> list[tuple[str, bool]]:
        """Each channel whose clock has struck, and whether its reminder has been given.

        A clock strikes again after another half, until it is stopped or its question changes.
        """
        if now < self.next_due:
            return []
        struck = []
        for channel, countdown in self._countdowns.items():
            if countdown.due <= now:
                struck.append((channel, countdown.reminded))
                countdown.due, countdown.reminded = now + countdown.seconds / 2, True
        self.next_due = min((c.due for c in self._countdowns.values()), default=math.inf)
        return struck


def duration(seconds: int) -> str:
    if seconds >= _UNITS["d"] and not seconds % _UNITS["d"]:
        return plural(seconds // _UNITS["d"], "day")
    if seconds >= _UNITS["h"] and not seconds % _UNITS["h"]:
        return plural(seconds // _UNITS["h"], "hour")
    return f"{seconds // 60} min" if seconds >= 60 and seconds % 60 == 0 else f"{seconds} s"


def read_duration(text: str) -> int:
    """The seconds in `90s`, `5m`, `2h` or `1d`. A bare number is minutes."""
    if not (match := _DURATION.fullmatch(fold(text))):
        raise Misuse("Give a time such as 90s, 5m, 2h or 1d.")
    return int(match[1]) * _UNITS[match[2] or "m"]
