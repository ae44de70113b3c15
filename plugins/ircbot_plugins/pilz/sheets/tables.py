"""The game's numbers, from `data/tables.toml`."""

from typing import Literal

from msgspec import Struct

from ircbot.engine import data_file


class WeaponType(Struct):
    family: Literal["solid", "laser", "missile", "melee"]
    damage: list[int]
    reach: Literal["engage", "zone", "zone+1"] = "engage"
    attacks: list[int] = []
    #: Shots between reloads, or with no `reload` the uses in a fight.
    magazine: list[int] = []
    reload: int = 0
    energy: list[int] = []
    splash: list[int] = []
    successes: list[int] = []
    per_slot: list[int] = []
    area: list[str] = []
    recoil: bool = False


class Subtype(Struct):
    amount: list[int] = []
    limit: list[int] = []
    energy: int = 0


class _Tables(Struct):
    dice: int
    success: int
    table_slots: int
    cost: dict[str, int]
    house: dict[str, int]
    combat: dict[str, dict[str, list[int]]]
    opposing: dict[str, list[str]]
    bodies: dict[str, dict[str, int]]
    types: dict[str, WeaponType]
    subtypes: dict[str, Subtype]


TABLES = data_file("ircbot_plugins.pilz", "tables", _Tables)
HOUSE = TABLES.house
