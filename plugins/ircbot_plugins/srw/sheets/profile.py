"""What follows from a unit's sheet: its stats, scores, resistances and Seishin."""

from collections.abc import Mapping
from typing import Any

from ircbot.engine import Rules
from ircbot_plugins.srw.sheets.tables import GRADES, HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import PROPERTIES, SCORES, UnitSheet


def score_modifier(score: int) -> int:
    return (score - 10) // 2


def stats(sheet: UnitSheet) -> dict[str, int]:
    race, dice = TABLES.races[sheet.race], TABLES.classes[sheet.pilot_class]
    modifier = {name: score_modifier(score) for name, score in scores(sheet).items()}
    will = sheet.will + modifier["wisdom"] + race.get("will", 0)
    mech = {
        name: base + TABLES.steps[name] * _get(sheet.upgrades, name) + race.get(name, 0)
        for name, base in TABLES.types[sheet.type].base.items()
    }
    mech |= sheet.stated
    return mech | {
        "perception": modifier["wisdom"] + race.get("perception", 0),
        "reflexes": modifier["dexterity"] + race.get("reflexes", 0),
        "pilot hp": _by_level(sheet.level, dice["hit_die"], sheet.hp_rolls, modifier["vitality"]),
        "sp": _by_level(sheet.level, dice["seishin_die"], sheet.sp_rolls, will),
    }


def scores(sheet: UnitSheet) -> dict[str, int]:
    return {name: getattr(sheet, name) + TABLES.races[sheet.race].get(name, 0) for name in SCORES}


def resistances(sheet: UnitSheet) -> dict[str, str]:
    return {
        name: GRADES[min(step, len(GRADES) - 1)] for name, step in resistance_steps(sheet).items()
    }


def resistance_steps(sheet: UnitSheet) -> dict[str, int]:
    return {n: GRADES.index("C") + _get(sheet.swaps, n) + _get(sheet.resist, n) for n in PROPERTIES}


def is_learning(rules: Rules) -> bool:
    return rules.get("seishin") == "learned"


def learned_seishin(sheet: UnitSheet) -> list[str]:
    known = HOUSE["first_seishin"] + sheet.level - 1 + sheet.extra_seishin
    return TABLES.learning[sheet.pilot_class][:known]


def level_dice(rolls: list[int], level: int, sides: int) -> list[int]:
    """The die of each level after the first."""
    return (rolls + [sides // 2 + 1] * level)[: level - 1]


def _get(table: Mapping[Any, int], name: str) -> int:
    return table.get(name, 0)


def _by_level(level: int, sides: int, rolls: list[int], bonus: int) -> int:
    """The first level takes the die's highest face. No level gives less than 1."""
    return sum(max(1, face + bonus) for face in (sides, *level_dice(rolls, level, sides)))
