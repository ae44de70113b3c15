"""The game's numbers, from `data/tables.toml`."""

from msgspec import Struct

from ircbot.engine import data_file


class MechType(Struct):
    base: dict[str, int]
    grades: dict[str, str]
    bonus: dict[str, int]


class AttackKind(Struct):
    wp: int
    range: tuple[int, int, int]
    accuracy: int
    ammo: tuple[int, int]
    terrain: str


class _Tables(Struct):
    starting_points: int
    points_a_level: int
    credits_for_ap: dict[str, int]
    en_a_turn: int
    armour_percent: int
    base_damage: int
    most_accuracy: int
    lowest_critical: int
    morale_from_damage: int
    wp_a_map_square: int
    grades: dict[str, int]
    steps: dict[str, int]
    costs: dict[str, list[int]]
    types: dict[str, MechType]
    functions: dict[str, int]
    races: dict[str, dict[str, int]]
    kinds: dict[str, AttackKind]
    purchases: dict[str, dict[str, int]]
    options: dict[str, int]
    house: dict[str, int]
    bonus_prices: list[int]
    wp_an_attack: dict[str, int]
    classes: dict[str, dict[str, int]]
    learning: dict[str, list[str]]
    seishin: dict[str, dict[str, int]]


TABLES = data_file("ircbot_plugins.srw", "tables", _Tables)
HOUSE = TABLES.house
#: Worst first.
GRADES = "".join(reversed(TABLES.grades))
