"""The autopilot's rules of thumb: what an attack is likely to do."""

from ircbot.engine import distance
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.weapons import Weapon


def lead(battle: Battle, unit: Unit, target: Unit, weapon: Weapon, away: int) -> int:
    attack, defence = attacks.to_hit(battle, unit, target, weapon, away), attacks.evasion(target)
    return sum(attack.values()) - sum(defence.values())


def chance_with(lead: int) -> float:
    return 0.95 if lead > -2 else 0.05 if lead < -20 else (21 + lead) / 20


def chance(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> float:
    return chance_with(lead(battle, unit, target, weapon, distance(unit.at, target.at)))


def worth(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> float:
    """The damage that it expects to deal from here. That to an ally counts twice against."""
    struck = [target]
    if weapon.shape and (facing := attacks.best_facing(battle, unit, target, weapon)):
        struck = attacks.caught(battle, unit, weapon, facing)
    total = 0.0
    for other in struck:
        damage = attacks.damage_to(battle, unit, other, weapon, False)
        weight = -2 if other.side == unit.side else not other.out
        total += chance(battle, unit, other, weapon) * damage * weight
    return total


def usable(battle: Battle, unit: Unit, target: Unit) -> list[Weapon]:
    """From the right square."""
    return [
        weapon
        for weapon in unit.weapons
        if not attacks.unready(unit, weapon) and not attacks.unsuited(battle, unit, target, weapon)
    ]


def heaviest_blow(battle: Battle, unit: Unit, target: Unit, within: int = 0) -> int:
    """The most that one hit could do, of the weapons that could reach that far in a turn."""
    return max(
        [
            attacks.damage_to(battle, unit, target, weapon, False)
            for weapon in usable(battle, unit, target)
            if weapon.range[1] + unit.mobility * ("move and attack" in weapon.options) >= within
        ],
        default=0,
    )
