"""A unit's sheet, and the figures that follow from its Performance."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from ircbot.engine import (
    Dice,
    FighterSheet,
    Flaw,
    Kind,
    Name,
    Refusal,
    Sheet,
    Shelf,
    by_name,
    data_file,
    exact,
    find,
    fold,
    read_fields,
    sentence,
    unknown,
)

Figure = Annotated[int, Meta(ge=0, le=99)]
Amount = Annotated[int, Meta(ge=0, le=99_999)]
MAX_DICE = 30


class Weapon(Struct, kw_only=True, omit_defaults=True):
    name: Name
    damage: Amount
    shots: Annotated[int, Meta(ge=1, le=MAX_DICE)] = 1
    accuracy: Annotated[int, Meta(ge=-20, le=20)] = 0
    range: Annotated[int, Meta(ge=1, le=99)]
    melee: bool = False


class Suit(FighterSheet, kw_only=True):
    """A figure that is left out follows from `performance` and `frame`."""

    performance: Annotated[int, Meta(ge=1, le=30)] = 1
    frame: Literal["light", "medium", "heavy"] = "medium"
    weapons: list[str] = []
    weapon: list[Weapon] = []
    melee_weapon: Name = "sabre"
    #: 0 is unarmed.
    melee_damage: Amount | None = None
    sniper: bool = False
    ace: bool = False
    hp: Annotated[int, Meta(ge=1, le=99_999)] | None = None
    shooting: Figure | None = None
    evade: Figure | None = None
    move: Figure | None = None
    melee: Annotated[int, Meta(ge=0, le=MAX_DICE)] | None = None
    melee_target: Annotated[int, Meta(ge=1, le=10)] | None = None
    sensors: Figure | None = None
    rerolls: Figure | None = None
    notes: str = ""


class Figures(Struct):
    hp: int
    shooting: int
    evade: int
    move: int
    melee: int
    melee_target: int
    melee_damage: int
    sensors: int
    rerolls: int


class _Tables(Struct):
    base_shooting: int
    base_sensors: int
    sensors_step: int
    melee_target: int
    melee_damage: int
    ace_rerolls: int
    field: dict[str, int]
    frames: dict[str, dict[str, int]]
    weapons: list[Weapon]


TABLES = data_file(__package__, "tables", _Tables)
_STOCK = by_name(TABLES.weapons)


def figures(suit: Suit) -> Figures:
    level, frame = suit.performance, TABLES.frames[suit.frame]
    era = (level - 1) // 5
    grown = {
        "hp": frame["hp"],
        "shooting": TABLES.base_shooting + _slowing_after(5, level),
        "evade": _slowing_after(4, level),
        "move": frame["move"] + level // 3,
        "melee": frame["melee"] + era,
        "melee_target": TABLES.melee_target,
        "melee_damage": TABLES.melee_damage,
        "sensors": TABLES.base_sensors + TABLES.sensors_step * era,
        "rerolls": TABLES.ace_rerolls * suit.ace,
    }
    stated = {name: value for name in grown if (value := getattr(suit, name)) is not None}
    return Figures(**grown | stated)


def guns(suit: Suit) -> list[Weapon]:
    return [_STOCK[name] for name in suit.weapons] + suit.weapon


def create(name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """From `4, light, sniper, long rifle, hp 900`: a level, then words and stated figures."""
    fields: dict[str, Any] = {"name": name, "weapons": []}
    words = {word: ("frame", word) for word in TABLES.frames} | {"unarmed": ("melee_damage", "0")}
    words |= {flag: (flag, "yes") for flag in ("sniper", "ace")}
    for item in filter(None, map(fold, line.split(","))):
        key, _, value = item.rpartition(" ")
        if value.isdigit():
            fields[key or "performance"] = value
        elif (word := find(item, {w: w for w in (*words, *_STOCK)}, "option")) in words:
            fields.update([words[word]])
        else:
            fields["weapons"].append(word)
    if "performance" not in fields:
        raise Refusal("Give a Performance level, as in: 4, light, beam rifle")
    fields["weapons"] = fields["weapons"] or ["beam rifle"]
    return [read_fields(fields, Suit)]


def _slowing_after(knee: int, level: int) -> int:
    """One point a level up to the knee, and then one for every two levels."""
    return level if level <= knee else knee + (level - knee) // 2


def _check(suit: Suit, shelf: Shelf) -> None:
    for position, name in enumerate(suit.weapons):
        if not (stock := exact(name, _STOCK)):
            raise Flaw("weapons", unknown(name, _STOCK, "stock weapon"))
        suit.weapons[position] = stock.name
    if any(weapon.melee for weapon in suit.weapon):
        raise Flaw("weapon", "Give the melee weapon as melee_weapon and melee_damage.")
    names = [fold(name) for name in (suit.melee_weapon, *(gun.name for gun in guns(suit)))]
    if len(set(names)) < len(names):
        raise Flaw("weapons", "Two weapons have one name.")


def figure_line(stats: Figures) -> str:
    return (
        f"Shooting {stats.shooting}, Evade {stats.evade}, Move {stats.move}, "
        f"Melee {stats.melee}@{stats.melee_target}, Sensors {stats.sensors}"
    ) + (f", rerolls {stats.rerolls}" if stats.rerolls else "")


def gun_line(gun: Weapon) -> str:
    return sentence(
        f"{gun.name}: {gun.shots} x {gun.damage}, ACC {gun.accuracy:+}, range {gun.range}"
    )


def _describe(suit: Suit, shelf: Shelf) -> list[str]:
    stats = figures(suit)
    kind = f"Performance {suit.performance} {suit.frame}" + " sniper" * suit.sniper
    blade = (
        f"{suit.melee_weapon}: {stats.melee_damage} a hit"
        if stats.melee_damage
        else "unarmed in melee"
    )
    return [
        f"{suit.name}, {kind}: {stats.hp} HP, {figure_line(stats)}.",
        *map(gun_line, guns(suit)),
        sentence(blade),
        suit.notes,
    ]


KIND = Kind(name="unit", type=Suit, check=_check, describe=_describe, aliases={"acc": "accuracy"})
