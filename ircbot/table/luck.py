"""Counts each person's public dice, and judges them against fair ones."""

import logging
import math
from collections.abc import Mapping, Sequence

from ircbot.store import Store, StoreError

#: Other sizes are not counted, or anyone could fill the store with them.
SIZES = frozenset({2, 3, 4, 6, 8, 10, 12, 20, 100})
#: A roll must not wait for the disk, so the counts are stored this many seconds later.
_STORED_AFTER = 30
#: With fewer dice, the normal curve says little.
_ENOUGH = 10
_log = logging.getLogger(__name__)

#: For each size of die: how many were thrown, and their total.
Counts = Mapping[int, tuple[int, int]]


class LuckCounter:
    def __init__(self, store: Store) -> None:
        self._extras = store.extras
        self._waiting: dict[tuple[str, str, int], tuple[int, int]] = {}
        #: When `store_waiting` should next be called.
        self.next_due = math.inf

    def count(self, whose: tuple[str, str, int], more: Sequence[int], now: float) -> None:
        """`whose` is a channel, a speaker and a size of die. `more` is the dice and their total."""
        if whose[2] in SIZES:
            dice, total = self._waiting.get(whose, (0, 0))
            self._waiting[whose] = dice + more[0], total + more[1]
            self.next_due = min(self.next_due, now + _STORED_AFTER)

    def of(self, channel: str, speakers: Sequence[str]) -> Counts:
        counts = self._extras.luck(channel, speakers)
        for (where, speaker, sides), (dice, total) in self._waiting.items():
            if where == channel and speaker in speakers:
                before = counts.get(sides, (0, 0))
                counts[sides] = before[0] + dice, before[1] + total
        return counts

    def store_waiting(self) -> None:
        try:
            if self._waiting:
                self._extras.add_luck(self._waiting)
        except StoreError as error:
            _log.debug("The counts of dice wait for the store: %s", error)
            self.next_due += _STORED_AFTER
        else:
            self._waiting, self.next_due = {}, math.inf


def share_below(counts: Counts) -> float | None:
    """The share of fair runs of the same dice that would be lower. None if they are too few."""
    if (thrown := sum(dice for dice, _ in counts.values())) < _ENOUGH:
        return None
    # Each die is measured by its own spread, so that a d100 outweighs no d6.
    excess = sum(
        (total - dice * (sides + 1) / 2) / math.sqrt((sides**2 - 1) / 12)
        for sides, (dice, total) in counts.items()
    )
    return (1 + math.erf(excess / math.sqrt(2 * thrown))) / 2


def against_fair(counts: Counts) -> str:
    if (below := share_below(counts)) is None:
        return "Too few dice to judge."
    how, share = ("Higher", below) if below >= 0.5 else ("Lower", 1 - below)
    return f"{how} than about {min(0.99, share):.0%} of fair runs of as many dice."
