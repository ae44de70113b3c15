"""What the autopilot does with its move: the form, the height and the square."""

from copy import copy

from ircbot.engine import Area, Order, Square, distance
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.orders import Cast, Fly, Move, Transfer, Transform, castable
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.weapons import Weapon
from ircbot_plugins.srw.tactics import appraisal

#: A weapon that must wait for the next turn counts for this much.
_NEXT_TURN = 0.1


def best_use(battle: Battle, unit: Unit, foe: Unit, from_here: float) -> Order[Battle, Unit] | None:
    """`from_here` is the worth of its best attack without a move."""
    if change := _change_of_form(battle, unit, foe):
        return change
    weapons, now = appraisal.usable(battle, unit, foe), distance(unit.at, foe.at)
    appeals = _appeals(battle, unit, foe, weapons)
    if from_here <= 0 and _needs_speed(unit, appeals, now):
        return Cast("accelerate")
    if from_here <= 0 and not appeals and (square := _under_a_shape(battle, unit, foe, weapons)):
        return Move(square)
    square = _best_square(battle, unit, foe, appeals)
    gain = appeals.get(distance(square, foe.at), 0) * battle.sees(square, foe.at) - from_here
    if square != unit.at and (from_here <= 0 or gain > 0):
        return Move(square)
    return _transfer(battle, unit)


def _change_of_form(battle: Battle, unit: Unit, foe: Unit) -> Transform | Fly | None:
    if unit.vehicle and not unit.transformed and not unit.has_transformed:
        return Transform()
    if not unit.can_fly:
        return None
    other = copy(unit)
    other.flying = not unit.flying
    now, then = (appraisal.heaviest_blow(battle, foe, one) for one in (unit, other))
    return Fly(up=other.flying) if then < now and (unit.flying or unit.en > unit.mobility) else None


def _appeals(battle: Battle, unit: Unit, foe: Unit, weapons: list[Weapon]) -> dict[int, float]:
    """The worth of ending its move at each distance from which it could attack."""
    appeals: dict[int, float] = {}
    for weapon in weapons:
        if not weapon.shape:
            low, high = weapon.range
            damage = attacks.damage_to(battle, unit, foe, weapon, False)
            damage_now = damage * (1 if "move and attack" in weapon.options else _NEXT_TURN)
            lead = appraisal.lead(battle, unit, foe, weapon, low)
            for away in range(low, high + 1):
                appeal = appraisal.chance_with(lead + low - away) * damage_now
                if appeal > appeals.get(away, 0):
                    appeals[away] = appeal
    return appeals


def _needs_speed(unit: Unit, appeals: dict[int, float], now: int) -> bool:
    short_by = now - unit.mobility - max(appeals, default=0)
    helps = 0 < short_by <= TABLES.seishin["accelerate"]["gives"] and bool(appeals)
    mobile = any("move and attack" in weapon.options for weapon in unit.weapons)
    return helps and mobile and "accelerate" in castable(unit)


def _best_square(battle: Battle, unit: Unit, foe: Unit, appeals: dict[int, float]) -> Square:
    """With no shot from anywhere, it is the nearest to the foe."""
    now, steps = distance(unit.at, foe.at), unit.mobility

    def appeal(away: int) -> tuple[float, int]:
        return appeals.get(away, -away), -abs(away - now)

    def appeal_of(at: Square) -> tuple[float, int]:
        away = distance(at, foe.at)
        if away in appeals and battle.sees(at, foe.at):
            return appeals[away] * battle.worth_of_cover(at, foe.at), -abs(away - now)
        return -battle.walk(at, Area(foe.at, foe.at)), -abs(away - now)

    within = [away for away in appeals if abs(away - now) <= steps] or [max(1, now - steps)]
    best = max(within, key=appeal)
    if battle.is_open_ground and (square := battle.square_at(unit, foe.at, best, steps)):
        return square
    return max(battle.reach(unit, steps), key=appeal_of)


def _under_a_shape(battle: Battle, unit: Unit, foe: Unit, weapons: list[Weapon]) -> Square | None:
    """The nearest square from which a MAP attack would cover the foe."""
    there = (
        square
        for weapon in weapons
        for facing in attacks.FACINGS
        for square in attacks.covered(foe, weapon, facing)
        if battle.sees(square, foe.at)
    )
    reach = battle.reach(unit, unit.mobility) if weapons else {}
    return min(sorted(at for at in there if reach.get(at)), key=reach.__getitem__, default=None)


def _transfer(battle: Battle, unit: Unit) -> Transfer | None:
    """To an ally beside it who cannot fire for want of EN."""
    if "energy transfer" not in unit.traits or unit.en < unit.stats["en"] // 2:
        return None
    allies = (one for one in battle.standing() if one.side == unit.side)
    needy = (one for one in allies if any(weapon.en > one.en for weapon in one.weapons))
    return next((Transfer(one.id) for one in needy if distance(unit.at, one.at) == 1), None)
