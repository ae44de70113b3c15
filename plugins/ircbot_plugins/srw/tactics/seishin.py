"""Which Seishin the autopilot casts, just before it ends its turn."""

from ircbot.engine import distance
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.orders import castable
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.tables import TABLES
from ircbot_plugins.srw.sheets.weapons import Weapon
from ircbot_plugins.srw.tactics import appraisal

_CHEAPEST = min(spirit["sp"] for name, spirit in TABLES.seishin.items() if name != "accelerate")
#: The damage, dealt or spared, that one SP must buy.
_LEAST_FOR_A_POINT = 20


def worth_casting(battle: Battle, unit: Unit, attack: tuple[Unit, Weapon] | None) -> str:
    """The one that buys the most damage for its SP, or ""."""
    if unit.sp < _CHEAPEST:
        return ""
    gains = _defensive(battle, unit)
    if attack:
        for name, gain in _offensive(battle, unit, *attack).items():
            gains[name] = gains.get(name, 0) + gain
    gains["yell"] = _unlocked_by_yell(unit) - (attack[1].damage if attack else 0)
    rates = {name: gains.get(name, 0) / TABLES.seishin[name]["sp"] for name in castable(unit)}
    best = max(rates, key=rates.__getitem__, default="")
    return best if rates.get(best, 0) >= _LEAST_FOR_A_POINT else ""


def _offensive(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> dict[str, float]:
    if "flash" in target.spirits and "ignore flash" not in weapon.options:
        return {}
    damage = attacks.damage_to(battle, unit, target, weapon, False)
    hit = 1 if "bullseye" in unit.spirits else appraisal.chance(battle, unit, target, weapon)
    useful, doubled = min(damage, target.hp), min(2 * damage, target.hp)
    return {
        "bullseye": (1 - hit) * useful,
        "focus": min(1 - hit, _focus_share()) * useful,
        "valor": hit * (doubled - useful),
    }


def _defensive(battle: Battle, unit: Unit) -> dict[str, float]:
    blows = [
        appraisal.heaviest_blow(battle, foe, unit, distance(unit.at, foe.at))
        for foe in battle.nearest_foes(unit)[:3]
    ]
    # About two blows in three land, and a Flash that is in force takes the first.
    coming = [blow * 2 / 3 for blow in blows][("flash" in unit.spirits) :]
    healed = unit.stats["hp"] * TABLES.seishin["vigor"]["gives"] // 100
    return {
        "flash": coming[0] if coming else 0,
        "wall": sum(coming) * (1 - 1 / TABLES.seishin["wall"]["gives"]),
        "focus": sum(coming) * _focus_share(),
        "vigor": healed if unit.hp + healed <= unit.stats["hp"] else 0,
    }


def _unlocked_by_yell(unit: Unit) -> int:
    """The damage of the best weapon that is short of morale by no more than its SP could add."""
    yell = TABLES.seishin["yell"]
    most = unit.sp // yell["sp"] * yell["gives"]
    return max([w.damage for w in unit.weapons if 0 < w.morale - unit.morale <= most], default=0)


def _focus_share() -> float:
    return TABLES.seishin["focus"]["gives"] / 20
