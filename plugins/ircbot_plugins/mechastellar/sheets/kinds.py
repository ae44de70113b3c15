"""How a unit's sheet is made, checked and shown."""

import re
from typing import Any

from ircbot.engine import (
    Arguments,
    Dice,
    Flaw,
    Kind,
    Refusal,
    Sheet,
    Shelf,
    exact,
    find,
    fold,
    read_fields,
    sentence,
    unknown,
)
from ircbot_plugins.mechastellar.sheets import prices
from ircbot_plugins.mechastellar.sheets.tables import STOCK, TABLES, figures, guns
from ircbot_plugins.mechastellar.sheets.types import Figures, Suit, Weapon

_GUN = re.compile(r"(.+?) (?:([0-9]+) ?[x×*] ?)?([0-9]+)")


def create(name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """From `4, light, sniper, long rifle, hp 900`: a level, then words and stated figures."""
    fields: dict[str, Any] = {"name": name, "weapons": []}
    words = {word: ("frame", word) for word in TABLES.frames} | {"unarmed": ("melee_damage", "0")}
    words |= {flag: (flag, "yes") for flag in ("sniper", "ace", "unlimited")}
    for item in filter(None, map(fold, line.split(","))):
        key, _, value = item.rpartition(" ")
        if item.startswith("gun "):
            fields.setdefault("weapon", []).append(_gun(item.removeprefix("gun ")))
        elif item.startswith("blade "):
            named = key if value.isdigit() else item
            fields["melee_weapon"] = named.removeprefix("blade").strip() or "blade"
            fields |= {"melee_damage": value} if value.isdigit() else {}
        elif value.isdigit():
            fields[key or "performance"] = value
        elif (word := find(item, {w: w for w in (*words, *STOCK)}, "option")) in words:
            fields.update([words[word]])
        else:
            fields["weapons"].append(word)
    if "performance" not in fields:
        raise Refusal("Give a Performance level, as in: 4, light, beam rifle")
    if not fields["weapons"] and "weapon" not in fields:
        fields["weapons"] = ["beam rifle"]
    return [read_fields(fields, Suit)]


def _gun(text: str) -> dict[str, Any]:
    """From `grenade 2x250 acc -1 range 3`."""
    args = Arguments(text)
    accuracy, reach = args.option("acc", -20, 20), args.option("range", 1, 99)
    if not reach or not (match := _GUN.fullmatch(args.rest())):
        raise Refusal("A gun is written as: gun grenade 2x250 acc -1 range 3")
    name, shots, damage = match.groups("1")
    return {"name": name, "shots": shots, "damage": damage, "accuracy": accuracy, "range": reach}


def _check(suit: Suit, shelf: Shelf) -> None:
    for position, name in enumerate(suit.weapons):
        if not (stock := exact(name, STOCK)):
            raise Flaw("weapons", unknown(name, STOCK, "stock weapon"))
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
    kind = f"Performance {suit.performance} {suit.frame}" + (" sniper" if suit.sniper else "")
    bill = ", ".join(f"{item} {points}" for item, points in prices.bill(suit).items())
    blade = (
        f"{suit.melee_weapon}: {stats.melee_damage} a hit"
        if stats.melee_damage
        else "unarmed in melee"
    )
    return [
        f"{suit.name}, {kind}: {stats.hp} HP, {figure_line(stats)}.",
        *map(gun_line, guns(suit)),
        sentence(blade),
        f"It has {suit.actions} turns a round." if suit.actions > 1 else "",
        f"Points: {bill or 'none'}; {prices.cost(suit)} in all.",
        suit.notes,
    ]


KIND = Kind(
    name="unit",
    type=Suit,
    check=_check,
    describe=_describe,
    budgets=prices.budgets,
    gm_only=("unlimited", "actions", "earned_performance", "earned_points"),
    aliases={"acc": "accuracy"},
)
