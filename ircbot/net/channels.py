"""The channels that we should be in, and getting into them without pestering anyone."""

import math
from dataclasses import dataclass, field
from typing import Literal

from ircbot.net.backoff import Backoff
from ircbot.net.roster import Roster
from ircbot.net.wire import MAX_LINE_BYTES
from ircbot.text import channel_name, size

#: A stay of this many seconds shows that we are welcome, and resets the back-off.
_SETTLED = 600
_JOIN_TIMEOUT = 60
_MOST_IN_ONE_JOIN = 10


@dataclass
class Place:
    #: Its name as it was typed, which it keeps if we are the first to join.
    spelling: str
    key: str
    #: We speak only when `in`. While `arriving` we learn who is there; `muted` is +m or a ban.
    state: Literal["out", "arriving", "in", "muted"] = "out"
    #: When to try to join, or to try to speak again.
    due: float = 0
    joined_at: float = 0
    #: The server's time of our JOIN. It is forgotten at the first line that is live.
    joined_stamp: str = ""
    #: Mode +c refuses a line that has bold or colour.
    allows_styles: bool = True
    backoff: Backoff = field(default_factory=lambda: Backoff(first=5, longest=1800))

    def is_history(self, stamp: str) -> bool:
        """History is replayed as we arrive. Later, an early stamp means that a clock was set."""
        if stamp >= self.joined_stamp:
            self.joined_stamp = ""
        return self.state == "arriving" and "" < stamp < self.joined_stamp


class Channels:
    def __init__(self, keys: dict[str, str], roster: Roster) -> None:
        self._roster = roster
        self.places = {channel_name(typed): Place(typed, key) for typed, key in keys.items()}
        #: Nothing is due before this.
        self.next_due: float = 0

    def find(self, channel: str) -> tuple[str, Place | None]:
        """Our name for a channel as the server spells it, and its place if we want it."""
        fold, places = self._roster.fold, self.places
        name = self._roster.channel(channel) or (channel if channel in places else None)
        name = name or next((name for name in places if fold(name) == fold(channel)), channel)
        return name, places.get(name)

    def want(self, name: str, spelling: str, key: str) -> None:
        place = self.places.setdefault(name, Place(spelling, key))
        place.key = key or place.key
        if place.state == "out":
            self.schedule(place, 0)

    def put_first(self, names: list[str]) -> None:
        """They are joined, and so restated, in that order."""
        first = {name: self.places[name] for name in names if name in self.places}
        ordered = first | self.places
        self.places.clear()
        self.places.update(ordered)

    def link_lost(self) -> None:
        for place in self.places.values():
            place.state = "out"
            self.schedule(place, 0)

    def schedule(self, place: Place, when: float) -> None:
        place.due = when
        self.next_due = min(self.next_due, when)

    def set_back(self, place: Place, state: Literal["out", "muted"], now: float) -> float:
        """We were kept out or kept quiet. Returns the seconds until the next try."""
        if place.state == "in" and now - place.joined_at > _SETTLED:
            place.backoff.reset()
        place.state = state
        self.schedule(place, now + (delay := place.backoff.next()))
        return delay

    def take_due(self, now: float) -> list[tuple[str, Place]]:
        if now < self.next_due:
            return []
        waiting = [(name, place) for name, place in self.places.items() if place.state != "in"]
        due = [(name, place) for name, place in waiting if place.due <= now]
        for _, place in due:
            place.due = now + _JOIN_TIMEOUT
        self.next_due = min((place.due for _, place in waiting), default=math.inf)
        return due


def join_lines(places: list[tuple[str, Place]]) -> list[str]:
    """As few JOINs as will do. Keys pair with channels by position, so keyed ones go first."""

    def line(batch: list[tuple[str, Place]]) -> str:
        batch = sorted(batch, key=lambda entry: not entry[1].key)
        keys = ",".join(place.key for _, place in batch if place.key)
        return f"JOIN {','.join(place.spelling for _, place in batch)} {keys}".strip()

    batches: list[list[tuple[str, Place]]] = []
    for entry in places:
        room = batches and len(batches[-1]) < _MOST_IN_ONE_JOIN
        if not room or size(line([*batches[-1], entry])) > MAX_LINE_BYTES:
            batches.append([])
        batches[-1].append(entry)
    return list(map(line, batches))
