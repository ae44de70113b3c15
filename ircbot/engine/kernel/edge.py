"""The ways in which sizing makes every foe tougher or weaker, in small steps (house)."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from ircbot.engine.kernel.fight import Boost, Unit
from ircbot.text import series

#: For each step. More goes to what a foe deals, so that a harder fight is not just a longer one.
_DEALT, _WITHSTOOD = 1.025, 1.018


class Edge(NamedTuple):
    #: From the greatest handicap to the greatest edge.
    steps: range
    give: Callable[[Unit, int], None]
    in_words: Callable[[int], str]


def edge_on_rolls(rolls: Sequence[str], steps: range, worth: int = 1) -> Edge:
    """Each step adds its worth to the next of those rolls, in turn."""

    def boosts(edge: int) -> list[Boost]:
        label, each = ("edge", worth) if edge > 0 else ("handicap", -worth)
        shares = Counter(islice(cycle(rolls), abs(edge)))
        return [Boost(label, each * share, roll, lasting=True) for roll, share in shares.items()]

    def give(unit: Unit, edge: int) -> None:
        unit.boosts = boosts(edge)

    return Edge(steps, give, lambda edge: series(f"{b.amount:+} to {b.roll}" for b in boosts(edge)))


def usual_edge(rolls: Sequence[str], die: int) -> Edge:
    """On a d20, a step is worth two."""
    most = 6 if {"attack", "evasion"} <= set(rolls) else 0
    return edge_on_rolls(("attack", "evasion"), range(-most, most + 1), max(1, die // 10))


def edge_factor(attacker: Unit, target: Unit) -> float:
    """By what to multiply damage, in a game that has `EDGE_ON_DAMAGE`."""
    return _DEALT**attacker.edge / _WITHSTOOD**target.edge


def _give_on_damage(unit: Unit, edge: int) -> None:
    unit.edge = edge


def _damage_in_words(edge: int) -> str:
    more, less = ("more", "less") if edge > 0 else ("less", "more")
    dealt, taken = abs(_DEALT**edge - 1), abs(_WITHSTOOD**-edge - 1)
    return f"they deal {dealt:.0%} {more} damage, and take {taken:.0%} {less}"


EDGE_ON_DAMAGE = Edge(range(-50, 61), _give_on_damage, _damage_in_words)
