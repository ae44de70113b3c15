"""What a player on a grid must know to take a turn, with no map in front of them."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic

from ircbot.engine.kernel.goals import players_intent
from ircbot.engine.kits.grid import G
from ircbot.engine.kits.maps import MapFight
from ircbot.engine.kits.squares import Area, Square, distance, parse_area, square_name
from ircbot.text import series

_FOES_WEIGHED, _MOST_SEEN, _MOST_IN_A_PROMPT = 3, 6, 2


@dataclass(frozen=True, kw_only=True)
class Bearings(Generic[G]):
    """A game's words for a grid. Each function takes the fight first."""

    #: Where a unit is and how it stands, as anyone may know it: `on C4, 800 HP`.
    facts: Callable[[Any, G], str]
    #: The weapons with which the first unit could attack the second now.
    weapons_on: Callable[[Any, G, G], list[str]]
    #: How far it can move.
    steps: Callable[[G], int]

    def around(self, fight: MapFight[G], unit: G) -> str:
        """The nearest foes and allies, and where to move to."""
        friends = sorted(fight.allies(unit), key=lambda one: distance(unit.at, one.at))
        allies = "; ".join(f"{one.name} {self.facts(fight, one)}" for one in friends[:_MOST_SEEN])
        sentences = (
            self._foes(fight, unit, _MOST_SEEN),
            allies and f"With you: {allies}.",
            self._moves(fight, unit),
        )
        return " ".join(filter(None, sentences))

    def for_a_turn(self, fight: MapFight[G], unit: G) -> str:
        """Only what decides it."""
        return f"{self._foes(fight, unit, _MOST_IN_A_PROMPT)} {self._moves(fight, unit)}".strip()

    def _foes(self, fight: MapFight[G], unit: G, most: int) -> str:
        """Those whom a goal turns on come first, and the nearest of the others is always there."""
        foes, intent = fight.nearest_foes(unit), players_intent(fight, unit)
        sought = [foe for foe in foes if foe.id in intent.quarry][:most]
        others = [foe for foe in foes if foe.id not in intent.quarry]
        shown = sought + others[: max(1, most - len(sought))]
        seen = [
            f"{fight.sighting(unit, foe, self.weapons_on(fight, unit, foe), intent.mark(foe))} "
            f"{self.facts(fight, foe)}"
            for foe in shown
        ]
        if rest := len(foes) - len(shown):
            seen.append(f"{rest} more")
        return f"{'; '.join(seen) or 'no foe in sight'}."

    def _moves(self, fight: MapFight[G], unit: G) -> str:
        reasons: dict[Square, str] = {}
        for square, reason in () if unit.moved else self._candidates(fight, unit):
            if square != unit.at:
                reasons.setdefault(square, reason)
        moves = series((f"{square_name(at)} ({reason})" for at, reason in reasons.items()), "or")
        return moves and f"Worth a move: {moves}."

    def _candidates(self, fight: MapFight[G], unit: G) -> Iterator[tuple[Square, str]]:
        """With a goal, none leads away from it."""
        intent, reach = players_intent(fight, unit), fight.reach(unit, self.steps(unit))
        foes = intent.hunted(fight.nearest_foes(unit))[:_FOES_WEIGHED]
        is_hunting = any(foe.id in intent.quarry for foe in foes)
        if place := parse_area(intent.place):
            left = min(fight.walk(square, place) for square in reach)
            reach = {at: steps for at, steps in reach.items() if fight.walk(at, place) == left}
            if unit.at not in reach:
                where = f"{left} from" if left else "in"
                yield min(reach, key=reach.__getitem__), f"{where} {place.name}, the goal"
        if foes:
            yield from self._for_fighting(
                fight, unit, reach, foes, is_pressed=is_hunting or bool(place)
            )

    def _for_fighting(
        self,
        fight: MapFight[G],
        unit: G,
        reach: dict[Square, int],
        foes: list[G],
        *,
        is_pressed: bool,
    ) -> Iterator[tuple[Square, str]]:
        """One who is pressed by a goal is shown no square that only shelters them."""
        shots = {at: self._best_shot(fight, unit, at, foes) for at in (unit.at, *reach)}

        def appeal(square: Square) -> tuple[int, int]:
            return len(shots[square][0]), -reach[square]

        def attack_from(square: Square) -> str:
            weapons, foe = shots[square]
            new = [weapon for weapon in weapons if weapon not in shots[unit.at][0]] or weapons
            return f"{new[0]} on {foe.name}" if new else ""

        covered = [square for square in reach if fight.has_cover(square, foes[0].at)]
        if covered and fight.can_take_cover(unit):
            square = max(covered, key=appeal)
            if (words := attack_from(square)) or not is_pressed:
                yield square, ", ".join(filter(None, ("cover", words)))
        if words := attack_from(best := max(reach, key=appeal)):
            yield best, words
        elif not players_intent(fight, unit).place:
            goal = Area(foes[0].at, foes[0].at)
            nearest = min(reach, key=lambda square: (fight.walk(square, goal), reach[square]))
            yield nearest, f"{distance(nearest, foes[0].at)} from {foes[0].name}"
        hidden = [at for at in reach if not any(fight.sees(at, foe.at) for foe in foes)]
        if hidden and not is_pressed:
            yield min(hidden, key=reach.__getitem__), "behind a wall"

    def _best_shot(
        self, fight: MapFight[G], unit: G, square: Square, foes: list[G]
    ) -> tuple[list[str], G]:
        there = copy(unit)
        there.at, there.moved = square, square != unit.at
        shots = ((self.weapons_on(fight, there, foe), foe) for foe in foes)
        return max(shots, key=lambda shot: len(shot[0]))
