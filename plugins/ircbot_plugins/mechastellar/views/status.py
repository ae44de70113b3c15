"""How a battle and its units stand, in words."""

from ircbot.engine import (
    whereabouts,
)
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.kinds import figure_line, gun_line


def look(battle: Battle, unit: Unit) -> str:
    def weapons_on(foe: Unit) -> list[str]:
        return [w.name for w in unit.weapons if not attacks.obstacle(battle, unit, foe, w)]

    where = f"{unit.name} {place(battle, unit)}, Move {unit.figures.move}"
    return f"{where}: {battle.view(unit, weapons_on)}." if battle.foes(unit) else f"{where}."


def overview(battle: Battle) -> list[str]:
    return [f"Round {battle.round}.", *(glance(battle, unit) for unit in battle.standing())]


def glance(battle: Battle, unit: Unit) -> str:
    return f"{unit.name} {place(battle, unit)}, {unit.hp}/{unit.figures.hp} HP."


def place(battle: Battle, unit: Unit) -> str:
    return battle.where(unit)


def condition(battle: Battle, unit: Unit) -> list[str]:
    sniper = ", sniper" if unit.sniper else ""
    return [
        whereabouts(battle, unit, look),
        f"{unit.hp}/{unit.figures.hp} HP, {figure_line(unit.figures)}{sniper}.",
        *(
            f"Melee: {weapon.name}, {weapon.damage} a hit."
            for weapon in unit.weapons
            if weapon.melee
        ),
        *map(gun_line, unit.guns),
    ]


def scans(battle: Battle, unit: Unit) -> list[str]:
    guns = " ".join(map(gun_line, unit.guns)) or "It has no gun."
    return [f"{unit.hp}/{unit.figures.hp} HP.", f"{figure_line(unit.figures)}.", guns]
