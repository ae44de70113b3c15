"""Exact probabilities: of whole rolls, and of any rule that is made of a few of them."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from ircbot.engine.kernel.dice import Dice, Throw

T = TypeVar("T")

#: The chance of each total.
Odds = dict[int, float]

#: An endless chain of dice is followed until what is left of it is less likely than this.
NEGLIGIBLE = 1e-12


@lru_cache(maxsize=4)
def open_ended_odds(sides: int) -> Odds:
    """The totals of `Dice.open_ended`."""
    odds: Odds = defaultdict(float)
    chains = {(0, 1): 1.0}
    while chains:
        longer: dict[tuple[int, int], float] = defaultdict(float)
        for (total, sign), chance in chains.items():
            longer[total + sign, -1] += chance / sides
            longer[total + sign * sides, 1] += chance / sides
            for face in range(2, sides):
                odds[total + sign * face] += chance / sides
        chains = {chain: chance for chain, chance in longer.items() if chance > NEGLIGIBLE}
    return dict(odds)


def pool_odds(count: int, chance: float) -> Odds:
    """The successes of that many dice, each with that chance of one."""
    return {
        successes: math.comb(count, successes)
        * chance**successes
        * (1 - chance) ** (count - successes)
        for successes in range(count + 1)
    }


def outcomes(rule: Callable[[Dice], T]) -> dict[T, float]:
    """The chance of each result of a rule, found by running it on every way that its rolls fall.

    The rule must change nothing, and make only a few rolls.
    """
    results: dict[T, float] = defaultdict(float)
    paths: list[tuple[list[int], float]] = [([], 1.0)]
    while paths:
        values, chance = paths.pop()
        try:
            results[rule(_Foretold(values))] += chance
        except _Fork as fork:
            paths += (([*values, value], chance * p) for value, p in fork.odds.items())
    return dict(results)


def chance_of(odds: Mapping[T, float], holds: Callable[[T], object]) -> float:
    return sum(chance for result, chance in odds.items() if holds(result))


def regroup(odds: Odds, result: Callable[[int], T]) -> dict[T, float]:
    """The chance of each result that the totals lead to, from the lowest total up."""
    grouped: dict[T, float] = defaultdict(float)
    for total in sorted(odds):
        grouped[result(total)] += odds[total]
    return dict(grouped)


def contest(ours: Odds, theirs: Odds, wins: Callable[[int, int], bool]) -> float:
    """The chance that our total wins. One that wins against a total wins against any lower."""
    totals = sorted(theirs)
    below = [0.0, *accumulate(theirs[total] for total in totals)]
    won, beaten = 0.0, 0
    for total in sorted(ours):  # Each beats about as many as the one before it.
        while beaten < len(totals) and wins(total, totals[beaten]):
            beaten += 1
        while beaten and not wins(total, totals[beaten - 1]):
            beaten -= 1
        won += ours[total] * below[beaten]
    return won


def shifted(odds: Odds, modifier: int) -> Odds:
    return {total + modifier: chance for total, chance in odds.items()}


def mean(odds: Odds) -> float:
    return sum(total * chance for total, chance in odds.items())


def percent(chance: float) -> str:
    """A half rounds up, on whichever side of it the floating point has landed."""
    return f"{chance + 1e-11:.1%}"


def breakdown(odds: Mapping[str, float]) -> str:
    """`Minor 30.0%, Major 70.0%`, without those that round to nothing."""
    shares = ((name, percent(chance)) for name, chance in odds.items())
    return ", ".join(f"{name} {share}" for name, share in shares if share != percent(0))


class _Fork(Exception):
    """The rule has come to a roll whose value is not yet foretold."""

    def __init__(self, odds: Odds) -> None:
        self.odds = odds


class _Foretold(Dice):
    """Whole rolls that come to the given values, with no faces to show."""

    def __init__(self, values: list[int]) -> None:
        super().__init__()
        self._values = iter(values)

    def open_ended(self, sides: int) -> Throw:
        return Throw((), self._next(lambda: open_ended_odds(sides)))

    def pool(self, count: int, sides: int, target: int) -> Throw:
        chance = sum(face >= target for face in range(1, sides + 1)) / sides
        return Throw((), self._next(lambda: pool_odds(count, chance)))

    def _face(self, sides: int) -> int:
        return self._next(lambda: dict.fromkeys(range(1, sides + 1), 1 / sides))

    def _next(self, odds: Callable[[], Odds]) -> int:
        if (value := next(self._values, None)) is None:
            raise _Fork(odds())
        return value
