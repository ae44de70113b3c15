"""Chooses where to play the next fights, in the search for a wanted chance of winning.

There is time for only a few hundred, so all of them feed one curve, on which the log-odds fall in
line with the size. That is only roughly so: one step may save a foe from the hit that would have
finished it, and the next change nothing. So a size's own fights count for most.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ircbot.simulation.tally import interval

#: The fall in log-odds for one step of edge that is expected, and how far off that may be.
_SLOPE, _SLOPE_DOUBT, _LEAST_SLOPE = 0.18, 0.1, 0.04
#: A fight counts for half at this difference in log-odds.
_REACH = 1.3
#: The fights at all other sizes count for no more than so many at this one.
_MOST_BORROWED = 70
#: How many sizes it weighs on each side of the one that the curve points to.
_NEIGHBOURS = 2
#: So much of a win and a loss is added at each size, or a clean sweep would mean certainty.
_HEDGE = 0.1
_ITERATIONS = 12
_ERRORS_FEARED = 2.2
_ERRORS_IN_AN_INTERVAL = 3.92


class _Curve(NamedTuple):
    """Fitted about one size."""

    size: int
    #: The log-odds there, and their standard error.
    level: float
    doubt: float
    slope: float


class Search:
    def __init__(self, places: Sequence[float], wanted: float, start: int) -> None:
        """`places` say how far apart the sizes lie, in steps of edge. A size is an index."""
        self._places, self._wanted = places, wanted
        self.fights: Counter[int] = Counter()
        self._wins: Counter[int] = Counter()
        self._curve = _Curve(start, _log_odds(wanted), math.inf, _SLOPE)

    @property
    def best(self) -> int:
        """The size that looks nearest to the wanted chance."""
        return self._curve.size

    @property
    def chance(self) -> float:
        """At the best size."""
        return self._chance_by(self._curve)

    @property
    def error(self) -> float:
        """The standard error of that chance."""
        chance = min(0.9, max(0.1, self.chance))
        low, high = self._own_interval(self.best)
        by_the_curve = self._curve.doubt * chance * (1 - chance)
        return min(by_the_curve, (high - low) / _ERRORS_IN_AN_INTERVAL)

    @property
    def miss(self) -> float:
        return abs(self.chance - self._wanted)

    @property
    def worst_miss(self) -> float:
        """The true chance is hardly ever further than this from the wanted one."""
        return self.miss + _ERRORS_FEARED * self.error

    @property
    def is_out_of_reach(self) -> bool:
        """The best size is the last in its direction, and plainly not enough."""
        low, high = self._own_interval(self.best)
        is_too_hard = self.best == 0 and high < self._wanted
        return is_too_hard or (self.best == len(self._places) - 1 and low > self._wanted)

    def record(self, size: int, wins: int, fights: int) -> None:
        if not fights:
            return
        self.fights[size] += fights
        self._wins[size] += wins
        self._curve = self._fit_at(size)
        sizes = range(len(self._places))
        aim = min(sizes, key=lambda one: abs(self._level_at(one) - _log_odds(self._wanted)))
        near = sizes[max(0, aim - _NEIGHBOURS) : aim + _NEIGHBOURS + 1]
        self._curve = min(map(self._fit_at, near), key=self._miss_by)

    def _own_interval(self, size: int) -> tuple[float, float]:
        fights = self.fights[size]
        return interval(self._wins[size], fights) if fights else (0, 1)

    def _chance_by(self, curve: _Curve) -> float:
        """Beside a cliff, the curve may say what that size's own fights rule out."""
        low, high = self._own_interval(curve.size)
        return min(high, max(low, _chance(curve.level)))

    def _miss_by(self, curve: _Curve) -> tuple[float, float]:
        """Far out on the curve, only the log-odds tell two sizes apart."""
        miss = abs(self._chance_by(curve) - self._wanted)
        return round(miss, 3), abs(curve.level - _log_odds(self._wanted))

    def _level_at(self, size: int) -> float:
        curve = self._curve
        return curve.level - curve.slope * (self._places[size] - self._places[curve.size])

    def _seen_from(self, size: int) -> list[tuple[float, float, float]]:
        """For each size that was played: how far off it is, its weight, and the share won."""
        offsets = {one: self._places[one] - self._places[size] for one in self.fights}
        weights = {
            one: self.fights[one] / (1 + (offset * self._curve.slope / _REACH) ** 2)
            for one, offset in offsets.items()
        }
        borrowed = sum(weight for one, weight in weights.items() if one != size)
        discount = 1 / (1 + borrowed / _MOST_BORROWED)
        return [
            (
                offsets[one],
                weight if one == size else weight * discount,
                (self._wins[one] + _HEDGE) / (self.fights[one] + 2 * _HEDGE),
            )
            for one, weight in weights.items()
        ]

    def _fit_at(self, size: int) -> _Curve:
        """A logistic regression about that size, by Newton's method."""
        level, slope, stiffness = self._level_at(size), self._curve.slope, _SLOPE_DOUBT**-2
        seen = self._seen_from(size)
        for _ in range(_ITERATIONS):
            pull_level, pull_slope = 0.0, (_SLOPE - slope) * stiffness
            of_level, of_both, of_slope = 1e-6, 0.0, stiffness
            for offset, weight, share in seen:
                chance = _chance(level - slope * offset)
                surprise, spread = weight * (share - chance), weight * chance * (1 - chance)
                pull_level, pull_slope = pull_level + surprise, pull_slope - surprise * offset
                of_level, of_both = of_level + spread, of_both - spread * offset
                of_slope += spread * offset**2
            firmness = of_level - of_both**2 / of_slope
            step = max(-2, min(2, (pull_level - of_both * pull_slope / of_slope) / firmness))
            level += step
            slope = max(_LEAST_SLOPE, slope + (pull_slope - of_both * step) / of_slope)
        return _Curve(size, level, firmness**-0.5, slope)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(50, -log_odds)))


def _log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))
