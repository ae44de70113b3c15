"""Where replies wait for the network's pace, and which target gets the next line."""

import math
from collections.abc import Callable
from enum import Enum, auto

from ircbot.net.backlog import Backlog, Item, Line
from ircbot.table.people.network import Reply
from ircbot.text import LINE_BYTES

#: A target that has no more than this waiting, and has had none of the last few lines, goes first.
_SHORT_BYTES, _RECENT_LINES = 200, 3
#: Seconds for which a long round waits before its first line. Other tables may be ending theirs,
#: and then the burst is better shared.
_GATHERING = 0.25


class Lane(Enum):
    """In the order in which they go, where none has waited too long."""

    SHORT = auto()
    SHORT_PRIVATE = auto()
    LONG = auto()
    ASIDE = auto()
    #: JOIN, WHO and the like, which the sender keeps. They take every other line.
    COMMAND = auto()


#: How many lines a lane lets pass before it claims one.
_PATIENCE = {Lane.COMMAND: 1, Lane.SHORT_PRIVATE: 2, Lane.LONG: 2, Lane.ASIDE: 8}
#: Short answers give way after this many in a row.
_MOST_SHORT_IN_A_ROW = 3


class Outbox:
    def __init__(self, prefix: str, is_channel: Callable[[str], bool], paced: bool) -> None:
        self._prefix, self._is_channel, self._paced = prefix, is_channel, paced
        self.backlogs: dict[str, Backlog] = {}
        self._lines = 0
        #: The number of each target's latest line, the earliest first.
        self._served: dict[str, int] = {}
        self._passed_over = dict.fromkeys(_PATIENCE, 0)
        self._short_in_a_row = 0

    def put(self, reply: Reply, now: float) -> None:
        backlog = self.backlogs.get(reply.target) or Backlog(reply.target, self._prefix)
        if not reply.aside or all(item.reply.entries != reply.entries for item in backlog.items):
            self.backlogs[reply.target] = backlog
            backlog.put(reply, now)

    def put_back(self, target: str, lines: list[Line], now: float) -> None:
        self.backlogs.setdefault(target, Backlog(target, self._prefix)).put_back(lines, now)

    def withdraw(
        self, target: str, which: Callable[[Item], bool] = lambda item: True
    ) -> list[Item]:
        if not (backlog := self.backlogs.get(target)):
            return []
        backlog.remove(items := list(filter(which, backlog.items)))
        if not backlog.items:
            del self.backlogs[target]
        return items

    def ready_at(self, target: str) -> float:
        backlog = self.backlogs[target]
        since = backlog.fight_since if self._paced and backlog.bytes > LINE_BYTES else None
        return -math.inf if since is None else since + _GATHERING

    def choose(self, targets: list[str], has_command: bool) -> str | None:
        """Who gets the next line: one of the targets, or None for a command."""
        lanes: dict[Lane, list[str]] = {Lane.COMMAND: []} if has_command else {}
        for target in targets:
            lanes.setdefault(self._lane_of(target), []).append(target)
        lane = self._next_lane([lane for lane in Lane if lane in lanes])
        return min(lanes[lane], key=lambda target: self._served.get(target, -1), default=None)

    def take(self, target: str, room: int, most_lines: float, styled: bool) -> Line:
        backlog = self.backlogs[target]
        line = backlog.take(room, most_lines, packs=self._paced, styled=styled)
        self._lines += 1
        self._served.pop(target, None)
        self._served[target] = self._lines
        if not backlog.items:
            del self.backlogs[target]
        # Only whether it is recent matters, for a target that has nothing waiting.
        while (oldest := next(iter(self._served))) not in self.backlogs and not self._is_recent(
            oldest
        ):
            del self._served[oldest]
        return line

    def _is_recent(self, target: str) -> bool:
        return self._lines - self._served.get(target, -math.inf) < _RECENT_LINES

    def _lane_of(self, target: str) -> Lane:
        backlog = self.backlogs[target]
        if backlog.only_asides:
            return Lane.ASIDE
        if backlog.bytes > _SHORT_BYTES or self._is_recent(target):
            return Lane.LONG
        return Lane.SHORT if self._is_channel(target) else Lane.SHORT_PRIVATE

    def _next_lane(self, waiting: list[Lane]) -> Lane:
        others = [lane for lane in waiting if lane is not Lane.SHORT]
        if not others or (Lane.SHORT in waiting and self._short_in_a_row < _MOST_SHORT_IN_A_ROW):
            chosen = Lane.SHORT
        else:
            overdue = max(others, key=lambda lane: self._passed_over[lane] / _PATIENCE[lane])
            chosen = overdue if self._passed_over[overdue] >= _PATIENCE[overdue] else others[0]
        self._short_in_a_row = self._short_in_a_row + 1 if chosen is Lane.SHORT and others else 0
        for lane in _PATIENCE:
            waits = lane in waiting and lane is not chosen
            self._passed_over[lane] = self._passed_over[lane] + 1 if waits else 0
        return chosen
