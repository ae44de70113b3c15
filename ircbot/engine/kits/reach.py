"""What a unit can do with its turn, for a tap on the board to copy."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ircbot.engine.kernel.dice import ScriptedDice
from ircbot.engine.kernel.fight import Fight
from ircbot.engine.kernel.goals import players_intent
from ircbot.engine.kernel.muster import copy_of
from ircbot.engine.kernel.orders import Order
from ircbot.engine.kernel.play import Play
from ircbot.engine.kits.grid import G
from ircbot.engine.kits.maps import MapFight
from ircbot.engine.kits.squares import Area, Square, square_name
from ircbot.engine.kits.turns import T
from ircbot.engine.picture import Plan, Reach
from ircbot.engine.refusal import Refusal


def reach_in_a_turn(
    fight: Fight[T],
    unit: T,
    moves: Mapping[str, Order[Any, T]],
    weapons_on: Callable[[T, T], Sequence[str]],
    approach: Callable[[T, Sequence[str]], str],
) -> Reach:
    """For the commands `move PLACE`, `attack FOE WEAPON` and `pass`.

    `moves` has the order for each place, nearest first, and those that are refused are left out.
    `weapons_on` names those with which a unit could attack a foe. For a foe who cannot be attacked
    this turn, `approach` takes the open places and gives a command that gets nearer, or "".
    """
    moved, intent = dict(_tried(fight, unit, moves)), players_intent(fight, unit)
    places = {place: [Plan(f"move {place}")] for place in moved}
    foes: dict[int, list[Plan]] = {}
    for foe in sorted(fight.foes(unit), key=lambda foe: -intent.weight(foe)):
        by_weapon: dict[str, Plan] = {}
        for place, there in {"": unit, **moved}.items():
            weapons = () if there.done else weapons_on(there, foe)
            for weapon in sorted(weapons, key=lambda name: name != unit.last_weapon):
                plan = Plan(place and f"move {place}", f"attack {foe.name} {weapon}")
                by_weapon.setdefault(weapon, plan)
                if place and len(places[place]) == 1 and intent.weight(foe):
                    places[place].append(plan)
        if by_weapon:
            foes[foe.id] = list(by_weapon.values())
        elif nearer := not unit.moved and approach(foe, list(moved)):
            foes[foe.id] = [Plan(nearer)]
    return Reach(places, foes, "pass")


def reach_on_a_grid(
    fight: MapFight[G],
    unit: G,
    steps: int,
    move: Callable[[Square], Order[Any, G]],
    weapons_on: Callable[[G, G], Sequence[str]],
) -> Reach:
    """As `reach_in_a_turn`. `move` makes the order that takes the unit to a square."""
    squares = {square_name(at): at for at in fight.reach(unit, steps) if at != unit.at}

    def approach(foe: G, places: Sequence[str]) -> str:
        goal = Area(foe.at, foe.at)
        nearest = min(["", *places], key=lambda name: fight.walk(squares.get(name, unit.at), goal))
        return nearest and f"move {nearest}"

    moves = {name: move(at) for name, at in squares.items()}
    return reach_in_a_turn(fight, unit, moves, weapons_on, approach)


def _tried(fight: Fight[T], unit: T, moves: Mapping[str, Order[Any, T]]) -> Iterator[tuple[str, T]]:
    """A copy of the unit after each move, since one may cost it energy or the rest of its turn."""
    for place, order in moves.items():
        there: Any = copy_of(unit)
        try:
            order.apply(Play(fight, ScriptedDice([])), there)
        except Refusal:
            continue
        yield place, there
