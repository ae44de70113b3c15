"""The game's numbers, and the figures that follow from a unit's Performance."""

from msgspec import Struct

from ircbot.engine import (
    by_name,
    data_file,
)
from ircbot_plugins.mechastellar.sheets.types import (
    MAX_DICE,
    MOST_AMOUNT,
    MOST_FIGURE,
    Figures,
    Suit,
    Weapon,
)


class _Prices(Struct):
    budget: int
    performance: int
    ace: int
    sniper: int
    firepower_for_a_point: int
    large_gun: int
    large_gun_factor: int
    least_tenths: int
    least_range: int
    least_damage: int
    free_range: int
    far_range: int
    far_range_factor: int
    blade_damage_for_a_point: int
    spare_weapon_divisor: int
    #: So many points for a step of so much.
    figures: dict[str, tuple[int, int]]


class _Tables(Struct):
    base_shooting: int
    base_sensors: int
    sensors_step: int
    melee_target: int
    melee_damage: int
    ace_rerolls: int
    cover: int
    aim: int
    spotted: dict[str, int]
    big_attack: int
    ram: int
    average_performance: int
    scan: int
    field: dict[str, int]
    frames: dict[str, dict[str, int]]
    weapons: list[Weapon]
    prices: _Prices


TABLES = data_file("ircbot_plugins.mechastellar", "tables", _Tables)
STOCK = by_name(TABLES.weapons)
_LIMITS = {"hp": (1, MOST_AMOUNT), "melee": (0, MAX_DICE)}


def figures(suit: Suit) -> Figures:
    usual = grown(suit)
    stated = {name: value for name in usual if (value := getattr(suit, name)) is not None}
    return Figures(**usual | stated)


def grown(suit: Suit) -> dict[str, int]:
    """Its figures, where it states none."""
    level, frame = suit.performance, TABLES.frames[suit.frame]
    era = (level - 1) // 5
    return {
        "hp": frame["hp"],
        "shooting": TABLES.base_shooting + _slowing_after(5, level),
        "evade": _slowing_after(4, level),
        "move": frame["move"] + level // 3,
        "melee": frame["melee"] + era,
        "melee_target": TABLES.melee_target,
        "melee_damage": TABLES.melee_damage,
        "sensors": TABLES.base_sensors + TABLES.sensors_step * era,
        "rerolls": TABLES.ace_rerolls if suit.ace else 0,
    }


def regrow(suit: Suit, **fields: object) -> None:
    """Sets fields that its figures follow from. A stated figure moves too, and keeps its price."""
    before = grown(suit)
    for name, value in fields.items():
        setattr(suit, name, value)
    for name, usual in grown(suit).items():
        if (stated := getattr(suit, name)) is not None and usual != before[name]:
            least, most = _LIMITS.get(name, (0, MOST_FIGURE))
            setattr(suit, name, max(least, min(most, stated + usual - before[name])))


def guns(suit: Suit) -> list[Weapon]:
    return [STOCK[name] for name in suit.weapons] + suit.weapon


def _slowing_after(knee: int, level: int) -> int:
    """One point a level up to the knee, and then one for every two levels."""
    return level if level <= knee else knee + (level - knee) // 2
