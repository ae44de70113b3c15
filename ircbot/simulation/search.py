"""Chooses where to play the next fights, in the search for a wanted chance of winning.

There is time for only a few hundred, so all of them feed one curve, on which the log-odds fall in
line with the size. That is only roughly so, and fights count for less the further off they were.
"""

import math
from collections import Counter
from collections.abc import Sequence

from ircbot.simulation.tally import interval

#: The fall in log-odds for one step of edge that is expected, and how far off that may be.
_SLOPE, _SLOPE_DOUBT, _LEAST_SLOPE = 0.18, 0.1, 0.04
#: A fight counts for half at this difference in log-odds.
_REACH = 1.3
#: So much of a win and a loss is added at each size, or a clean sweep would mean certainty.
_HEDGE = 0.1
_ITERATIONS = 12
_ERRORS_IN_AN_INTERVAL = 3.92


class Search:
    def __init__(self, places: Sequence[float], wanted: float, start: int) -> None:
        """`places` say how far apart the sizes lie, in steps of edge. A size is an index."""
        self._places, self._wanted = places, wanted
        self.fights: Counter[int] = Counter()
        self._wins: Counter[int] = Counter()
        #: The size that looks nearest to the wanted chance.
        self.best = start
        self._level, self._slope, self._doubt = _log_odds(wanted), _SLOPE, math.inf

    @property
    def chance(self) -> float:
        """At the best size. Beside a cliff, the curve may say what that size's fights rule out."""
        low, high = self._own_interval()
        return min(high, max(low, _chance(self._level)))

    @property
    def error(self) -> float:
        """The standard error of that chance."""
        chance = min(0.9, max(0.1, self.chance))
        low, high = self._own_interval()
        return min(self._doubt * chance * (1 - chance), (high - low) / _ERRORS_IN_AN_INTERVAL)

    @property
    def is_out_of_reach(self) -> bool:
        """The best size is the last in its direction, and plainly not enough."""
        low, high = self._own_interval()
        is_too_hard = self.best == 0 and high < self._wanted
        return is_too_hard or (self.best == len(self._places) - 1 and low > self._wanted)

    def record(self, size: int, wins: int, fights: int) -> None:
        if not fights:
            return
        self.fights[size] += fights
        self._wins[size] += wins
        self._fit_at(size)
        self._fit_at(min(range(len(self._places)), key=self._miss))

    def _own_interval(self) -> tuple[float, float]:
        """By the best size's own fights, for where the curve is too steep or too flat to tell."""
        fights = self.fights[self.best]
        return interval(self._wins[self.best], fights) if fights else (0, 1)

    def _miss(self, size: int) -> tuple[float, float]:
        """Far out on the curve, only the log-odds tell two sizes apart."""
        level = self._level - self._slope * (self._places[size] - self._places[self.best])
        miss = abs(_chance(level) - self._wanted)
        return round(miss, 3), abs(level - _log_odds(self._wanted))

    def _fit_at(self, size: int) -> None:
        """A logistic regression about that size, by Newton's method."""
        seen = []
        for other, fights in self.fights.items():
            offset = self._places[other] - self._places[size]
            weight = fights / (1 + (offset * self._slope / _REACH) ** 2)
            seen.append((offset, weight, (self._wins[other] + _HEDGE) / (fights + 2 * _HEDGE)))
        level = self._level - self._slope * (self._places[size] - self._places[self.best])
        slope, stiffness = self._slope, _SLOPE_DOUBT**-2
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
        self.best, self._level, self._slope, self._doubt = size, level, slope, firmness**-0.5


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(50, -log_odds)))


def _log_odds(chance: float) -> float:
    return math.log(chance / (1 - chance))
