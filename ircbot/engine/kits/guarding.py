"""Guarding an ally, which is a house rule in every game."""

from collections.abc import Callable
from typing import Any, ClassVar

from ircbot.engine.kernel.fight import Fight, U, Unit
from ircbot.engine.kernel.orders import Order
from ircbot.engine.kernel.play import Notice, Play
from ircbot.engine.refusal import Refusal


class TookGuard(Notice):
    unit: Unit
    ally: Unit | None

    def sentence(self) -> str:
        return f"{self.unit.name} guards {self.ally.name if self.ally else 'nobody now'}."


class SteppedIn(Notice):
    guard: Unit
    ally: Unit

    def sentence(self) -> str:
        return f"{self.guard.name} steps in for {self.ally.name}."


class Guard(Order[Any, Any], frozen=True, tag="guard"):
    """It stands until it is changed."""

    at_any_time: ClassVar[bool] = True
    ally: int | None

    def apply(self, play: Play[Any], unit: Unit) -> None:
        ally = None if self.ally is None else play.fight.units[self.ally]
        if ally and (ally.out or ally.side != unit.side or ally is unit):
            raise Refusal(f"{unit.name} can guard only an ally who is in the fight.")
        if self.ally == unit.guards_unit:
            raise Refusal(f"{unit.name} guards {ally.name if ally else 'nobody'} already.")
        if ally and guards(play.fight, ally, unit):
            raise Refusal(f"{unit.name} cannot guard {ally.name}, who already guards {unit.name}.")
        unit.guards_unit = self.ally
        play.emit(TookGuard(unit, ally))


def guards(fight: Fight[Any], unit: Unit, ward: Unit) -> bool:
    """Directly or through others. A ring of guards would be the one right way to fight."""
    for _ in fight.units:
        if unit.out or unit.guards_unit is None:
            break
        if (unit := fight.units[unit.guards_unit]) is ward:
            return True
    return False


def guard_of(fight: Fight[U], target: U, is_placed: Callable[[U], bool]) -> U | None:
    """Who would take an attack on that unit now. A guard takes one a round, if it `is_placed`."""
    for guard in fight.units:
        if guard.guards_unit != target.id or guard.out or guard.side != target.side:
            continue
        if guard.stepped_in_round != fight.round and is_placed(guard):
            is_spotted = any(one.spots_unit == target.id for one in fight.foes(target))
            return None if is_spotted else guard
    return None


def target_or_guard(play: Play[Any], target: U, is_placed: Callable[[U], bool]) -> U:
    """Whom an attack on one unit is made against."""
    if not (guard := guard_of(play.fight, target, is_placed)):
        return target
    guard.stepped_in_round = play.fight.round
    play.emit(SteppedIn(guard, target))
    return guard


def stepping_in(target: Unit, struck: Unit) -> str:
    """How a forecast names whom an attack would find."""
    return target.name if struck is target else f"{struck.name} (who steps in for {target.name})"
