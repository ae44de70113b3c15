"""Exact probabilities of whole rolls."""

import math
from collections import defaultdict
from functools import cache

#: The chance of each total.
Odds = dict[int, float]

#: An endless chain of dice is followed until what is left of it is less likely than this.
NEGLIGIBLE = 1e-12


@cache
def open_ended_odds(sides: int) -> Odds:
    """The totals of `Dice.open_ended`."""
    odds: Odds = defaultdict(float)
    chains = {(0, 1): 1.0}
    while sum(chains.values()) > NEGLIGIBLE:
        longer: dict[tuple[int, int], float] = defaultdict(float)
        for (total, sign), chance in chains.items():
            longer[total + sign, -1] += chance / sides
            longer[total + sign * sides, 1] += chance / sides
            for face in range(2, sides):
                odds[total + sign * face] += chance / sides
        chains = longer
    return dict(odds)


def pool_odds(count: int, chance: float) -> Odds:
    """The successes of that many dice, each with that chance of one."""
    return {
        successes: math.comb(count, successes)
        * chance**successes
        * (1 - chance) ** (count - successes)
        for successes in range(count + 1)
    }
