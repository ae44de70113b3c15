"""Chooses where to play the next fights, in the search for a wanted chance of winning.

There is time for only a few hundred. So all of them feed one model, in which the log-odds fall in
line with the foes' doublings and with their edge, and each batch goes where that looks best.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ircbot.simulation.tally import FEWEST_TO_TELL, interval

#: How far from the wanted chance a result may be.
TOLERANCE = 0.1
#: A result needs this many fights of its own, and enough losses to show that it can be lost.
_FEWEST_FIGHTS, _NEARLY_ALWAYS = 40, 0.99
#: What the model counts for, in fights, beside a candidate's own.
_MODEL_WEIGHT = 25
#: The most that one candidate's fights count for in the model, which is only roughly right.
_MOST_WEIGHT = 80
#: In chance, what is given up for one step less of edge, and for one foe less in a crowd.
_COST_OF_EDGE, _COST_OF_CROWD = 0.008, 0.008
#: Together they approach this, and never cost more.
_MOST_COST = 0.07
#: They fade to nothing over this many fights, since by then no cheap candidate has done.
_PATIENCE = 700
#: The same, to stay with a near candidate that has been played, so that its interval narrows.
_WORTH_OF_STAYING = 0.03
#: The falls in log-odds that are thought possible: for a doubling, and for a step of edge.
_SLOPES = list(product((1, 1.7, 2.6, 3.8, 5.5, 8, 11), (0.15, 0.25, 0.4, 0.6, 0.9)))


class Candidate(NamedTuple):
    foes: int
    edge: int


class Search:
    def __init__(
        self, foes: Sequence[int], edges: range, wanted: float, *, first: int, crowd: int
    ) -> None:
        """It starts with `first` foes. More than `crowd` are slow to play, so it avoids them."""
        self._candidates = [Candidate(*pair) for pair in product(foes, edges)]
        self._wanted, self._first, self._crowd = wanted, Candidate(first, 0), crowd
        self.fights: Counter[Candidate] = Counter()
        self._wins: Counter[Candidate] = Counter()
        self.chances: dict[Candidate, float] = {}

    def record(self, candidate: Candidate, wins: int, fights: int) -> None:
        if fights:
            self.fights[candidate] += fights
            self._wins[candidate] += wins
            self.chances = self._estimates()

    def most_promising(self) -> Candidate:
        return min(self._candidates, key=self._badness) if self.fights else self._first

    def safest(self) -> Candidate | None:
        """For when time is up. It must have been played enough, since the model can be far out."""

        def badness(one: Candidate) -> float:
            return self._badness(one) + 0.25 / math.sqrt(self.fights[one] + _MODEL_WEIGHT)

        played = (one for one, fights in self.fights.items() if fights >= FEWEST_TO_TELL)
        is_enough = self.fights.total() >= _FEWEST_FIGHTS
        return min(played, key=badness, default=None) if is_enough else None

    def is_settled(self, candidate: Candidate) -> bool:
        """Its interval is within the tolerance; or it is the limit, and wholly beyond that."""
        if self.fights[candidate] < _FEWEST_FIGHTS:
            return False
        low, high = interval(self._wins[candidate], self.fights[candidate])
        least, most = self._wanted - TOLERANCE, self._wanted + TOLERANCE
        too_hard = candidate == self._candidates[0] and high < least
        too_easy = candidate == self._candidates[-1] and low > most
        return too_hard or too_easy or least <= low <= high <= min(most, _NEARLY_ALWAYS)

    def _badness(self, one: Candidate) -> float:
        miss = abs(self.chances[one] - self._wanted)
        if miss > 2 * TOLERANCE:  # Far out, the model can tell only which way to go.
            return 1 + abs(_log_odds(self.chances[one]) - _log_odds(self._wanted))
        cost = _COST_OF_EDGE * abs(one.edge) + _COST_OF_CROWD * max(0, one.foes - self._crowd)
        stays = min(1, self.fights[one] / _FEWEST_FIGHTS) if miss < 0.6 * TOLERANCE else 0
        cost *= 1 - min(1, self.fights.total() / _PATIENCE)
        return miss + _MOST_COST * math.tanh(cost / _MOST_COST) - _WORTH_OF_STAYING * stays

    def _estimates(self) -> dict[Candidate, float]:
        level, *slopes = self._fit()
        return {
            one: (self._wins[one] + _MODEL_WEIGHT * _chance(level - _fall(one, *slopes)))
            / (self.fights[one] + _MODEL_WEIGHT)
            for one in self._candidates
        }

    def _fit(self) -> list[float]:
        """The level and the two slopes, each averaged over the models by how well they fit."""
        models, fits = [], []
        for slopes in _SLOPES:
            # A little of each outcome keeps a clean sweep from meaning certainty.
            seen = [
                _Seen(
                    _fall(one, *slopes), min(n, _MOST_WEIGHT), (self._wins[one] + 0.1) / (n + 0.2)
                )
                for one, n in self.fights.items()
            ]
            models.append((level := _best_level(seen), *slopes))
            fits.append(sum(one.weight * _log_likelihood(level, one) for one in seen))
        weights = [math.exp(fit - max(fits)) for fit in fits]
        return [
            sum(weight * value for weight, value in zip(weights, values, strict=True))
            / sum(weights)
            for values in zip(*models, strict=True)
        ]


class _Seen(NamedTuple):
    fall: float
    weight: int
    share: float


def _fall(candidate: Candidate, for_a_doubling: float, for_an_edge: float) -> float:
    return for_a_doubling * math.log2(candidate.foes) + for_an_edge * candidate.edge


def _best_level(seen: list[_Seen]) -> float:
    """That at which the model expects as many wins as there were, found by halving."""
    low, high = -20.0, 80.0
    for _ in range(12):
        middle = (low + high) / 2
        excess = sum(one.weight * (_chance(middle - one.fall) - one.share) for one in seen)
        low, high = (low, middle) if excess > 0 else (middle, high)
    return (low + high) / 2


def _log_likelihood(level: float, seen: _Seen) -> float:
    return seen.share * (level - seen.fall) - math.log1p(math.exp(level - seen.fall))


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-9) / (1 - chance + 1e-9))
