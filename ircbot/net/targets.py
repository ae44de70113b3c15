"""Some servers limit how many channels and people a client can start to write to.

Solanum allows ten, and then one a minute, and drops any other line with an error. Voice in a
channel lifts that for the channel and its members. So does a private message, for its sender.
"""

import math
import re
from collections import deque

from ircbot.net.roster import Roster

#: Solanum's error, and ircu's.
TOO_MANY_TARGETS = ("707", "439")
#: Seconds between tries.
_RETRY = 20
#: The latest targets, and the latest who wrote to us, that such a server remembers.
_REMEMBERED, _REMEMBERED_SENDERS = 10, 5
#: By the version that they announce, those that have no such limit.
_WITHOUT_LIMIT = re.compile("ngircd|inspircd|ergo|mecha-ircbot", re.IGNORECASE)


class Targets:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._recent: deque[str] = deque(maxlen=_REMEMBERED)
        self._senders: deque[str] = deque(maxlen=_REMEMBERED_SENDERS)
        #: Those that wait for their turn to be tried again, with the `user@host` that each had.
        self.held: dict[str, str] = {}
        self.next_try = math.inf
        self._being_tried = ""

    def is_free(self, nick: str) -> bool:
        """Whether a line to them surely uses up no new target."""
        roster = self._roster
        return (
            bool(_WITHOUT_LIMIT.search(roster.server_version))
            or roster.fold(nick) in (*self._recent, *self._senders)
            or any(map(roster.are_we_voiced, roster.channels_of(nick)))
        )

    def wrote_to(self, target: str) -> None:
        _put_last(self._recent, self._roster.fold(target))

    def heard_from(self, nick: str) -> None:
        _put_last(self._senders, self._roster.fold(nick))
        if self.held.get(nick) == self._address(nick):
            del self.held[nick]

    def hold(self, target: str, now: float) -> bool:
        """False if it was waiting already. A channel goes first, since a whole table waits."""
        is_news = target not in (*self.held, self._being_tried)
        entry = {target: self._address(target)}
        goes_first = target == self._being_tried or self._roster.channel(target)
        self.held = entry | self.held if goes_first else self.held | entry
        self.next_try = min(self.next_try, now + _RETRY)
        if (folded := self._roster.fold(target)) in self._recent:
            self._recent.remove(folded)
        return is_news

    def release(self, now: float, *, every: bool = False) -> list[str]:
        """Lets the next be tried. It returns any whose nick may now be someone else's."""
        released = list(self.held)[: None if every else 1]
        lost = [target for target in released if self.held.pop(target) != self._address(target)]
        self._being_tried = "".join(released[:1])
        self.next_try = now + _RETRY if released else math.inf
        return lost

    def _address(self, target: str) -> str:
        person = self._roster.find(target)
        return person.userhost if person else ""


def _put_last(names: deque[str], name: str) -> None:
    if name in names:
        names.remove(name)
    names.append(name)
