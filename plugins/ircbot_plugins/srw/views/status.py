"""How a battle and its units stand, in words."""

from ircbot.engine import (
    distance,
    sentence,
    series,
    square_name,
    whereabouts,
)
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets import weapons


def look(battle: Battle, unit: Unit) -> str:
    def weapons_on(foe: Unit) -> list[str]:
        usable = (w for w in unit.weapons if not attacks.obstacle(battle, unit, foe, w))
        return [weapon.name + _allies_under(battle, unit, foe, weapon) for weapon in usable]

    where = f"{unit.name} {place(battle, unit)}, Move {unit.mobility}, EN {unit.en}, SP {unit.sp}"
    view = f"{where}: {battle.view(unit, weapons_on)}." if battle.foes(unit) else f"{where}."
    near = [o for o in battle.occupants() if o.out and distance(unit.at, o.at) <= unit.mobility]
    return f"{view} {_wrecks(near[:3])}".strip()


def overview(battle: Battle) -> list[str]:
    units = (glance(battle, unit) for unit in battle.standing())
    return [f"Round {battle.round}.", *units, _wrecks([o for o in battle.occupants() if o.out])]


def glance(battle: Battle, unit: Unit) -> str:
    return f"{unit.name} {place(battle, unit)}, {unit.hp}/{unit.stats['hp']} HP."


def condition(battle: Battle, unit: Unit) -> list[str]:
    pilot = f"pilot {unit.pilot_hp}/{unit.stats['pilot hp']}"
    pilot += f" with {unit.stun} non-lethal" if unit.stun else ""
    facts = [f"{unit.hp}/{unit.stats['hp']} HP", f"morale {unit.morale}", pilot, *unit.spirits]
    return [
        whereabouts(battle, unit, look),
        sentence(", ".join(facts)),
        *(sentence(f"{weapon.name}: {weapons.figures(weapon)}") for weapon in unit.weapons),
    ]


def scans(battle: Battle, unit: Unit) -> list[str]:
    defence, stats = sum(attacks.evasion(unit).values()), unit.stats
    arms = (f"{w.name} ({w.property} {w.damage}, to range {w.range[1]})" for w in unit.weapons)
    grades = (f"{name} {grade}" for name, grade in unit.resistances.items() if grade != "C")
    return [
        f"{unit.hp}/{stats['hp']} HP, armour {stats['armour']}, defence {defence}.",
        f"Weapons: {', '.join(arms) or 'none'}.",
        sentence(", ".join([f"EN {unit.en}", f"SP {unit.sp}", *unit.traits, *grades])),
    ]


def _wrecks(units: list[Unit]) -> str:
    listed = ", ".join(f"{unit.name} on {square_name(unit.at)}" for unit in units)
    return listed and f"Disabled: {listed}."


def _allies_under(battle: Battle, unit: Unit, foe: Unit, weapon: weapons.Weapon) -> str:
    facing = attacks.best_facing(battle, unit, foe, weapon)
    under = attacks.caught(battle, unit, weapon, facing) if facing else []
    allies = series(other.name for other in under if other.side == unit.side)
    return allies and f" which also hits {allies}"


def place(battle: Battle, unit: Unit) -> str:
    return f"{battle.where(unit)} ({battle.terrain(unit)})"
