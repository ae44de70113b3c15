"""What a unit can fire at whom, and what a declared attack means."""

from collections.abc import Callable
from typing import NamedTuple

from ircbot_plugins.mjmecha.rules.state import (
    Battle,
    DeclaredAttack,
    Unit,
)
from ircbot_plugins.mjmecha.sheets.machine import Mount


class Shot(NamedTuple):
    target: Unit
    mount: Mount


def shots(battle: Battle, unit: Unit) -> list[Shot]:
    """Every foe that each working weapon reaches."""
    mounts = unit.machine.condition.mounts.values()
    found = []
    for foe in battle.foes(unit):
        away = battle.range(unit, foe)
        found += [Shot(foe, mount) for mount in mounts if away in mount.brackets]
    return found


def has_shot(battle: Battle, unit: Unit) -> bool:
    reach = unit.machine.condition.reach
    return not reach.isdisjoint([battle.range(unit, foe) for foe in battle.foes(unit)])


def named_shot(battle: Battle, unit: Unit, attack: DeclaredAttack) -> Shot | None:
    """The shot, if the order names both its target and its weapon, and it can be made."""
    if attack.target is None or attack.weapon is None:
        return None
    target, mount = battle.units[attack.target], unit.machine.condition.mounts.get(attack.weapon)
    if mount and not target.out and battle.range(unit, target) in mount.brackets:
        return Shot(target, mount)
    return None


def guard_is_placed(battle: Battle, unit: Unit, target: Unit) -> Callable[[Unit], bool]:
    """A guard must be no further from the attacker than the one whom it guards."""
    return lambda guard: battle.range(unit, guard) <= battle.range(unit, target)


def meant(battle: Battle, unit: Unit, attack: DeclaredAttack) -> list[Shot]:
    """The shots that an order could mean, or else its first fallback that could mean any."""
    if shot := named_shot(battle, unit, attack):
        return [shot]
    choices = ((attack.target, attack.weapon), *attack.fallbacks)
    fitting = next(filter(None, (_fitting(battle, unit, *choice) for choice in choices)), [])
    # A question for each of a squad would cost the GM a line each. A fallback asks for none.
    if unit.copy or attack.fallbacks or attack.or_passes:
        return sorted(fitting, key=lambda shot: battle.range(unit, shot.target))[:1]
    return fitting


def _fitting(battle: Battle, unit: Unit, target: int | None, weapon: int | None) -> list[Shot]:
    """What is left out is the last used, if that fits."""
    named = target is not None and not battle.units[target].out
    fitting = [
        shot
        for shot in shots(battle, unit)
        if (not named or target == shot.target.id) and weapon in (None, shot.mount.id)
    ]
    fitting = [shot for shot in fitting if shot.target.id == unit.last_target] or fitting
    return [shot for shot in fitting if shot.mount.id == unit.last_weapon] or fitting


def owes_attack(battle: Battle, unit: Unit) -> bool:
    """Whether it could attack, and has no order that says how."""
    attack = unit.attack
    if attack and (attack.passes or attack.or_passes or len(meant(battle, unit, attack)) == 1):
        return False
    return has_shot(battle, unit)


def affordable(
    price: Callable[[Unit, int, int], int], unit: Unit, modifier: int, dear: int, cheap: int
) -> tuple[int, int]:
    """Two manoeuvres, cut back to what the roll's modifier can pay for now."""
    while (dear or cheap) and price(unit, dear, cheap) > max(0, modifier):
        dear, cheap = (dear, cheap - 1) if cheap else (dear - 1, 0)
    return dear, cheap
