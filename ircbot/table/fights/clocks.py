"""The time that each open question has left. A restart winds a short clock back up."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import pairwise

from ircbot.engine.refusal import Misuse
from ircbot.text import fold, plural

_UNITS = {"w": 604_800, "d": 86400, "h": 3600, "m": 60, "s": 1}
_PART = re.compile(
    r"([0-9]{1,7}(?:\.[0-9]{1,2})?) ?"
    r"(w(?:ee)?ks?|days?|h(?:ou)?rs?|min(?:ute)?s?|sec(?:ond)?s?|[wdhms])(?![a-z])(?:,? (?:and )?)?"
)
#: A clock of this many seconds or more is stored, and so runs on while the bot is away.
LONG_CLOCK = 3600
#: What is always left of one when the bot comes back, since an answer may have gone unheard.
GRACE = 600


@dataclass
class Countdown:
    question: Hashable
    seconds: int
    #: How much of that had gone by when it was last started.
    spent: float
    #: What the GM has added for this one question.
    extra: int
    due: float = math.inf
    reminded: bool = False
    started: float = 0

    @property
    def left(self) -> float:
        """When it was last started."""
        return self.seconds + self.extra - self.spent


class Clocks:
    def __init__(self) -> None:
        self._countdowns: dict[str, Countdown] = {}
        #: Nothing is due before this. It may be early, which spares a search on every command.
        self.next_due = math.inf
        #: The channels whose clocks are set, and wait until their questions have been sent.
        self.unstarted: set[str] = set()

    def watch(self, channel: str, countdown: Countdown, now: float) -> None:
        """Sets the channel's clock, unless it is already timing that question."""
        running = self._countdowns.get(channel)
        if not running or running.question != countdown.question:
            self._countdowns[channel] = countdown
            self.unstarted.add(channel)
        elif running.extra != countdown.extra:
            self.hold(channel, now)
            running.extra = countdown.extra

    def start(self, channel: str, now: float) -> None:
        self.unstarted.remove(channel)
        countdown = self._countdowns[channel]
        if countdown.seconds >= LONG_CLOCK:
            countdown.spent -= max(0, GRACE - countdown.left)
        # Past half time, the question that has just been sent again is the reminder.
        countdown.reminded = countdown.left < countdown.seconds / 2
        countdown.started = now
        countdown.due = now + countdown.left - (0 if countdown.reminded else countdown.seconds / 2)
        self.next_due = min(self.next_due, countdown.due)

    def left(self, channel: str, now: float) -> float | None:
        """Seconds, or None if no clock runs there."""
        if not (countdown := self._countdowns.get(channel)):
            return None
        return countdown.left - (0 if channel in self.unstarted else now - countdown.started)

    def hold(self, channel: str, now: float) -> None:
        """Until it is started again."""
        if (countdown := self._countdowns.get(channel)) and channel not in self.unstarted:
            countdown.spent += now - countdown.started
            countdown.due = math.inf
            self.unstarted.add(channel)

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


def roughly(seconds: float) -> str:
    """To the nearest of its second largest unit."""
    sizes = [size for size in _UNITS.values() if size <= _UNITS["d"]]
    large, small = next((pair for pair in pairwise(sizes) if seconds >= pair[0]), (1, 1))
    wholes, rest = divmod(max(1, round(seconds / small)) * small, large)
    return " ".join(duration(part) for part in (wholes * large, rest) if part)


def read_duration(text: str) -> int:
    """The seconds in `90s`, `5m`, `1d12h` or `1 week`. A bare number is minutes."""
    typed = fold(text) + "m" * fold(text).isdecimal()
    if not typed or _PART.sub("", typed):
        raise Misuse("Give a time such as 90s, 5m, 2h, 1d12h or 1 week.")
    return round(sum(float(count) * _UNITS[unit[0]] for count, unit in _PART.findall(typed)))
