"""The time that each open question has left. It lives in memory, so a restart winds it back up."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass

from ircbot.engine.refusal import Misuse
from ircbot.text import fold

_DURATION = re.compile(r"([0-9]{1,7}) ?(?:([smh])[a-z]*)?")


@dataclass
class Countdown:
    question: Hashable
    seconds: int
    due: float = math.inf
    reminded: bool = False


class Clocks:
    def __init__(self) -> None:
        self._countdowns: dict[str, Countdown] = {}
        #: Nothing is due before this. It may be early, which spares a search on every command.
        self.next_due = math.inf
        #: The channels whose clocks are set, and wait until their questions have been sent.
        self.unstarted: set[str] = set()

    def watch(self, channel: str, question: Hashable, seconds: int) -> None:
        """Sets the channel's clock, unless it is already timing that question."""
        running = self._countdowns.get(channel)
        if not running or (running.question, running.seconds) != (question, seconds):
            self._countdowns[channel] = Countdown(question, seconds)
            self.unstarted.add(channel)

    def start(self, channel: str, now: float) -> None:
        self.unstarted.remove(channel)
        countdown = self._countdowns[channel]
        countdown.due = now + countdown.seconds / 2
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
    return f"{seconds // 60} min" if seconds >= 60 and seconds % 60 == 0 else f"{seconds} s"


def read_duration(text: str) -> int:
    """The seconds in `90s`, `5m` or `2h`. A bare number is minutes."""
    if not (match := _DURATION.fullmatch(fold(text))):
        raise Misuse("Give a time such as 90s, 5m or 2h.")
    return int(match[1]) * {"s": 1, "m": 60, "h": 3600}[match[2] or "m"]
