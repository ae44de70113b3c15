"""What a player on a grid must know to take a turn, with no map in front of them."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic

from ircbot.engine.kits.grid import G
from ircbot.engine.kits.maps import MapFight
from ircbot.engine.kits.squares import Area, Square, distance, square_name
from ircbot.text import series

_FOES_WEIGHED = 3


@dataclass(frozen=True, kw_only=True)
class Bearings(Generic[G]):
    """A game's words for a grid. Each function takes the fight first."""

    #: Where a unit is and how it stands, as anyone may know it: `on C4, 800 HP`.
    facts: Callable[[Any, G], str]
    #: The weapons with which the first unit could attack the second now.
    weapons_on: Callable[[Any, G, G], list[str]]
    #: How far it can move.
    steps: Callable[[G], int]

    def around(self, fight: MapFight[G], unit: G, most: int) -> str:
        """The nearest foes and allies, at most that many of each, and where to move to."""
        foes = [self._sighting(fight, unit, foe) for foe in fight.nearest_foes(unit)[:most]]
        if others := len(fight.foes(unit)) - len(foes):
            foes.append(f"{others} more")
        friends = [one for one in fight.standing() if one.side == unit.side and one is not unit]
        friends.sort(key=lambda one: distance(unit.at, one.at))
        allies = "; ".join(f"{one.name} {self.facts(fight, one)}" for one in friends[:most])
        moves = "" if unit.moved or not foes else series(self._moves(fight, unit), "or")
        sentences = (
            "; ".join(foes) or "no foe in sight",
            allies and f"With you: {allies}",
            moves and f"Worth a move: {moves}",
        )
        return ". ".join(filter(None, sentences)) + "."

    def _sighting(self, fight: MapFight[G], unit: G, foe: G) -> str:
        weapons = self.weapons_on(fight, unit, foe)
        return f"{fight.sighting(unit, foe, weapons)} {self.facts(fight, foe)}"

    def _moves(self, fight: MapFight[G], unit: G) -> list[str]:
        reasons: dict[Square, str] = {}
        for square, reason in self._candidates(fight, unit):
            if square != unit.at:
                reasons.setdefault(square, reason)
        return [f"{square_name(square)} ({reason})" for square, reason in reasons.items()]

    def _candidates(self, fight: MapFight[G], unit: G) -> Iterator[tuple[Square, str]]:
        reach, foes = fight.reach(unit, self.steps(unit)), fight.nearest_foes(unit)[:_FOES_WEIGHED]
        shots = {square: self._best_shot(fight, unit, square, foes) for square in reach}

        def appeal(square: Square) -> tuple[int, int]:
            return len(shots[square][0]), -reach[square]

        def attack_from(square: Square) -> str:
            weapons, foe = shots[square]
            new = [weapon for weapon in weapons if weapon not in shots[unit.at][0]] or weapons
            return f"{new[0]} on {foe.name}" if new else ""

        covered = [square for square in reach if fight.has_cover(square, foes[0].at)]
        if covered and fight.can_take_cover(unit):
            square = max(covered, key=appeal)
            yield square, ", ".join(filter(None, ("cover", attack_from(square))))
        if words := attack_from(best := max(reach, key=appeal)):
            yield best, words
        else:
            goal = Area(foes[0].at, foes[0].at)
            nearest = min(reach, key=lambda square: (fight.walk(square, goal), reach[square]))
            yield nearest, f"{distance(nearest, foes[0].at)} from {foes[0].name}"
        if hidden := [at for at in reach if not any(fight.sees(at, foe.at) for foe in foes)]:
            yield min(hidden, key=reach.__getitem__), "behind a wall"

    def _best_shot(
        self, fight: MapFight[G], unit: G, square: Square, foes: list[G]
    ) -> tuple[list[str], G]:
        there = copy(unit)
        there.at, there.moved = square, square != unit.at
        shots = ((self.weapons_on(fight, there, foe), foe) for foe in foes)
        return max(shots, key=lambda shot: len(shot[0]))
