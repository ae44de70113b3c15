"""Spotting a foe for one's allies, in place of an attack. It is a house rule in every game."""

from collections.abc import Iterable
from typing import Any

from ircbot.engine.kernel.fight import Fight, U, Unit
from ircbot.engine.kernel.orders import Order
from ircbot.engine.kernel.play import Notice, Play
from ircbot.engine.kits.maps import MapFight
from ircbot.engine.kits.teamwork import Style
from ircbot.engine.kits.turns import EndTurn
from ircbot.engine.refusal import Refusal


class Spotted(Notice):
    unit: Unit
    foe: Unit

    def sentence(self) -> str:
        return f"{self.unit.name} spots {self.foe.name}."


class Spot(Order[Any, Any], frozen=True, tag="spot"):
    """For a game of turns. It lasts until the unit's next turn."""

    target: int

    def apply(self, play: Play[Any], unit: Any) -> None:
        check_may_spot(play.fight, unit, self.target)
        begin_spotting(play, unit, self.target)
        unit.done = True


def check_may_spot(fight: Fight[Any], unit: Any, target: int) -> None:
    foe = fight.foe(unit, target)
    if not fight.allies(unit):
        raise Refusal(f"{unit.name} has no ally to spot for.")
    if isinstance(fight, MapFight) and not fight.sees(unit.at, foe.at):
        raise Refusal(f"{foe.name} is behind a wall.")


def begin_spotting(play: Play[Any], unit: Unit, target: int) -> None:
    unit.spots_unit = target
    play.emit(Spotted(unit, play.fight.units[target]))


def spot_or_pass(fight: Fight[Any], unit: Unit, foes: Iterable[int], style: Style) -> Any:
    """For an autopilot with no attack: it spots the first of those foes, unless an ally spots."""
    if "spot" not in style.shuns and (allies := fight.allies(unit)):
        taken = {ally.spots_unit for ally in allies}
        if not any(one is not None and not fight.units[one].out for one in taken):
            return next(map(Spot, foes), EndTurn())
    return EndTurn()


def is_spotted(fight: Fight[U], unit: U, target: U) -> bool:
    """Whether an ally spots that target for the unit. Two who do are no better than one."""
    for one in fight.units:
        if one.spots_unit == target.id and one.side == unit.side and not one.out:
            return one.id != unit.id
    return False
