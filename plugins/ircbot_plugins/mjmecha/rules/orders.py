"""Declaring moves, attacks and stances, and working out what an attack order means."""

from collections.abc import Callable
from typing import NamedTuple

from ircbot.engine import Modifiers, Refusal, series
from ircbot_plugins.mjmecha.rules import modifiers
from ircbot_plugins.mjmecha.rules.state import LATECOMER, Attack, Battle, Move, Order, Unit
from ircbot_plugins.mjmecha.sheets.machine import Mount
from ircbot_plugins.mjmecha.sheets.tables import Range


class Shot(NamedTuple):
    target: Unit
    mount: Mount


def shots(battle: Battle, unit: Unit) -> list[Shot]:
    """Every foe that each working weapon reaches."""
    mounts = unit.machine.condition.mounts.values()
    return [
        Shot(foe, mount)
        for foe in battle.foes(unit)
        for mount in mounts
        if battle.range(unit, foe) in mount.brackets
    ]


def meant(battle: Battle, unit: Unit, attack: Attack) -> list[Shot]:
    """The shots that an order could mean. What it leaves out is the last used, if that fits."""
    named = attack.target is not None and not battle.units[attack.target].out
    fitting = [
        shot
        for shot in shots(battle, unit)
        if (not named or attack.target == shot.target.id) and attack.weapon in (None, shot.mount.id)
    ]
    fitting = [shot for shot in fitting if shot.target.id == unit.last_target] or fitting
    fitting = [shot for shot in fitting if shot.mount.id == unit.last_weapon] or fitting
    if unit.copy:  # A question for each of a squad would cost the GM a line each.
        return sorted(fitting, key=lambda shot: battle.range(unit, shot.target))[:1]
    return fitting


def owes_attack(battle: Battle, unit: Unit) -> bool:
    """Whether it could attack, and has no order that says how."""
    attack = unit.attack
    if attack and (attack.passes or len(meant(battle, unit, attack)) == 1):
        return False
    return bool(shots(battle, unit))


def declare_move(battle: Battle, unit: Unit, move: Move) -> None:
    _check_may_order(battle, unit)
    if battle.phase != "movement":
        raise Refusal("This round's movement is over. Now: !attack or !pass.")
    _check_may_change(battle, unit, lambda other: other.move)
    unit.move = move
    _record(battle, unit, move)


def declare_attack(battle: Battle, unit: Unit, attack: Attack) -> None:
    _check_may_order(battle, unit)
    if battle.phase == "movement" or not owes_attack(battle, unit):
        _check_may_change(battle, unit, lambda other: other.attack)
    if not attack.passes:
        _check_attack(battle, unit, attack)
    if unit.move is None:
        declare_move(battle, unit, Move(secret=attack.secret))
    unit.attack = attack
    _record(battle, unit, attack)


def take_stance(battle: Battle, unit: Unit, parry: int, turn: int) -> None:
    _check_affordable(modifiers.bracing(unit, turn, parry), modifiers.evasion(battle, unit), unit)
    unit.parry, unit.turn = parry, turn


def affordable(
    cost: Callable[[int, int], Modifiers], modifier: int, dear: int, cheap: int
) -> tuple[int, int]:
    """Two manoeuvres, cut back to what the roll's modifier can pay for now."""
    while (dear or cheap) and -sum(cost(dear, cheap).values()) > max(0, modifier):
        dear, cheap = (dear, cheap - 1) if cheap else (dear - 1, 0)
    return dear, cheap


def _record(battle: Battle, unit: Unit, order: Order) -> None:
    battle.declarations += 1
    order.sequence = battle.declarations
    if order.target is not None:
        unit.last_target = order.target


def _check_may_order(battle: Battle, unit: Unit) -> None:
    if battle.phase == "firing":
        raise Refusal("This round's attacks are being resolved. Orders open with the next round.")
    if unit.place == LATECOMER:
        raise Refusal(f"{unit.name} has only just joined, and acts from the next round.")


def _check_may_change(battle: Battle, unit: Unit, order: Callable[[Unit], Order | None]) -> None:
    if not (given := order(unit)):
        return
    for other in battle.in_order():
        later = order(other)
        if other.place < unit.place and later and later.sequence > given.sequence:
            raise Refusal(f"{unit.name}'s order stands: {other.name} has declared after it.")


def _check_attack(battle: Battle, unit: Unit, attack: Attack) -> None:
    working = unit.machine.condition.mounts
    if attack.weapon is not None and attack.weapon not in working:
        lost = unit.machine.locate(attack.weapon)[1].name
        left = series(mount.weapon.name for mount in working.values()) or "nothing: !open or !yield"
        raise Refusal(f"{unit.name}'s {lost} is out of action. That leaves {left}.")
    if not working:
        raise Refusal(f"{unit.name} has no working weapon. You can !pass, !open or !yield.")
    mounts = [mount for mount in working.values() if attack.weapon in (None, mount.id)]
    if battle.phase != "movement" and not (
        mounts := [s.mount for s in meant(battle, unit, attack)]
    ):
        raise Refusal(_out_of_reach(battle, unit))
    if attack.aim or attack.call:
        bases = (modifiers.attack(battle, unit, mount) for mount in mounts)
        best = max(bases, key=lambda base: sum(base.values()))
        _check_affordable(modifiers.aiming(unit, attack.aim, attack.call), best, unit)


def _check_affordable(cost: Modifiers, base: Modifiers, unit: Unit) -> None:
    price, modifier = -sum(cost.values()), max(0, sum(base.values()))
    if price > modifier:
        raise Refusal(f"That costs {price}, and {unit.name}'s modifier is only {modifier}.")


def _out_of_reach(battle: Battle, unit: Unit) -> str:
    reach = [
        f"{shot.mount.weapon.name} on {shot.target.name}"
        f" ({Range(battle.range(unit, shot.target)).label})"
        for shot in shots(battle, unit)
    ]
    usable = series(reach, "or", most=6) or "nothing"
    return f"That is out of range. {unit.name} can use {usable}, or !pass."
