"""How a battle and its units stand, in words."""

from functools import partial

from ircbot.engine import (
    Bearings,
    health_in_words,
    square_name,
    whereabouts,
)
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.kinds import figure_line, gun_line


def look(battle: Battle, unit: Unit) -> str:
    return f"{_means(battle, unit)}, {unit.hp} HP: {_BEARINGS.around(battle, unit)}"


def prompt(battle: Battle, unit: Unit) -> str:
    return f"{_means(battle, unit)}, {unit.hp} HP: {_BEARINGS.for_a_turn(battle, unit)}"


def _view(battle: Battle, unit: Unit) -> str:
    foes = battle.view(unit, partial(weapons_on, battle, unit))
    return f"{_means(battle, unit)}: {foes}." if foes else f"{_means(battle, unit)}."


def _means(battle: Battle, unit: Unit) -> str:
    return f"{unit.name} {place(battle, unit)}, Move {unit.figures.move}"


def weapons_on(battle: Battle, unit: Unit, foe: Unit) -> list[str]:
    return [w.name for w in unit.weapons if not attacks.obstacle(battle, unit, foe, w)]


def _facts(battle: Battle, unit: Unit) -> str:
    left = health_in_words(unit.hp / unit.figures.hp) if unit.is_secret else f"{unit.hp} HP"
    return f"on {square_name(unit.at)}, {left}"


_BEARINGS = Bearings[Unit](facts=_facts, weapons_on=weapons_on, steps=lambda u: u.figures.move)


def overview(battle: Battle) -> list[str]:
    return [f"Round {battle.round}.", *(glance(battle, unit) for unit in battle.standing())]


def glance(battle: Battle, unit: Unit) -> str:
    return f"{unit.name} {place(battle, unit)}, {unit.hp}/{unit.figures.hp} HP."


def place(battle: Battle, unit: Unit) -> str:
    return battle.where(unit)


def condition(battle: Battle, unit: Unit) -> list[str]:
    sniper = ", sniper" if unit.sniper else ""
    return [
        whereabouts(battle, unit, _view),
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
