"""What a run of fights came to."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate

#: For 95% confidence.
_Z = 1.959964


@dataclass
class Tally:
    #: By side, with draws under None.
    winners: Counter[int | None] = field(default_factory=Counter)
    #: By the round in which they ended.
    lengths: Counter[int] = field(default_factory=Counter)
    #: By what decided them, in words.
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.winners += other.winners
        self.lengths += other.lengths
        self.endings += other.endings

    @property
    def fights(self) -> int:
        return self.winners.total()

    @property
    def draws(self) -> int:
        return self.winners[None]

    @property
    def median_length(self) -> int:
        rounds = sorted(self.lengths)
        reached = zip(rounds, accumulate(self.lengths[length] for length in rounds), strict=True)
        return next(length for length, fights in reached if 2 * fights >= self.fights)

    def commonest_endings(self) -> list[tuple[str, int]]:
        """Ties go by name, since the order in which workers finish must not show."""
        return sorted(self.endings.items(), key=lambda ending: (-ending[1], ending[0]))


def interval(count: int, fights: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which stays honest near 0 and 1."""
    middle = count + _Z**2 / 2
    spread = _Z * math.sqrt(count * (fights - count) / fights + _Z**2 / 4)
    return max(0, (middle - spread) / (fights + _Z**2)), min(
        1, (middle + spread) / (fights + _Z**2)
    )
