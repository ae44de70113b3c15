"""Reads the items of `!new` and `!refit`."""

import re

import msgspec

from ircbot.engine import (
    Arguments,
    Refusal,
    by_name,
    find_word,
    fold,
    read_fields,
    whole_number,
)
from ircbot_plugins.mechastellar.sheets.tables import STOCK, TABLES, figures, grown, guns, regrow
from ircbot_plugins.mechastellar.sheets.types import (
    MOST_AMOUNT,
    MOST_PERFORMANCE,
    Figures,
    Suit,
    Weapon,
)

_GUN = re.compile(r"(.+?) (?:([0-9]+) ?[x×*] ?)?([0-9]+)")
_FIGURE = re.compile(r"(?:([a-z ]+?) ?)?([+-]?)([0-9]+)")
_FLAGS = ("sniper", "ace", "unlimited")
_NUMBERS = ("performance", "actions", *(one.replace("_", " ") for one in Figures.__struct_fields__))


def changed(suit: Suit, line: str) -> Suit:
    """A figure comes last, so that it is as stated whatever the frame and the level."""
    items = map(fold, Arguments(line).items())
    for item in sorted(items, key=_states_a_figure):
        _change(suit, item)
    return read_fields(msgspec.to_builtins(suit), Suit)


def _states_a_figure(item: str) -> bool:
    figure = _FIGURE.fullmatch(item)
    return bool(figure and not "performance".startswith(figure[1] or ""))


def _change(suit: Suit, item: str) -> None:
    word, _, rest = (added := item.lstrip("+ ")).partition(" ")
    if word == "gun":
        _fit_gun(suit, _read_gun(rest))
    elif word == "blade":
        name, _, damage = rest.rpartition(" ")
        suit.melee_weapon = (name if damage.isdecimal() else rest) or "blade"
        if damage.isdecimal():
            _state(suit, "melee damage", "", damage)
        elif suit.melee_damage == 0:
            suit.melee_damage = None
    elif figure := _FIGURE.fullmatch(added):
        _state(suit, find_word(figure[1] or "performance", _NUMBERS, "figure"), *figure.group(2, 3))
    elif item.startswith("-"):
        _take_off(suit, item.lstrip("- "))
    else:
        _add(suit, find_word(added, (*TABLES.frames, *_FLAGS, "unarmed", *STOCK), "option"))


def _add(suit: Suit, name: str) -> None:
    if name in TABLES.frames:
        regrow(suit, frame=name)
    elif name in _FLAGS:
        regrow(suit, **{name: True})
    elif name == "unarmed":
        suit.melee_damage = 0
    elif name not in suit.weapons:
        suit.weapons.append(name)


def _take_off(suit: Suit, text: str) -> None:
    blade = "unarmed" if suit.melee_damage == 0 else suit.melee_weapon
    flags = (flag for flag in ("sniper", "ace") if getattr(suit, flag))
    name = find_word(text, (*by_name(guns(suit)), *flags, blade), "fitted weapon or option")
    if name in by_name(guns(suit)):
        _remove_gun(suit, name)
    elif name == blade:
        suit.melee_damage = None if suit.melee_damage == 0 else 0
    else:
        regrow(suit, **{name: False})


def _state(suit: Suit, label: str, sign: str, digits: str) -> None:
    """With a sign, it is a change."""
    name, number = label.replace(" ", "_"), whole_number(digits, label, 0, MOST_AMOUNT)
    if sign:
        number = int(f"{sign}{number}") + getattr(figures(suit), name, getattr(suit, name))
    if name == "performance":
        regrow(suit, performance=whole_number(str(number), label, 1, MOST_PERFORMANCE))
    else:
        setattr(suit, name, None if number == grown(suit).get(name) else number)


def _fit_gun(suit: Suit, gun: Weapon) -> None:
    """It takes the place of any of its name."""
    names = [fold(one.name) for one in suit.weapon]
    place = names.index(gun.name) if gun.name in names else len(names)
    _remove_gun(suit, gun.name)
    suit.weapon.insert(place, gun)


def _remove_gun(suit: Suit, name: str) -> None:
    suit.weapons = [one for one in suit.weapons if one != fold(name)]
    suit.weapon = [one for one in suit.weapon if fold(one.name) != fold(name)]


def _read_gun(text: str) -> Weapon:
    """From `grenade 2x250 acc -1 range 3`."""
    args = Arguments(text)
    accuracy, reach = args.option("acc", -20, 20), args.option("range", 1, 99)
    if not reach or not (match := _GUN.fullmatch(args.rest())):
        raise Refusal("A gun is written as: gun grenade 2x250 acc -1 range 3")
    name, shots, damage = match.groups("1")
    fields = {"name": name, "shots": shots, "damage": damage, "accuracy": accuracy, "range": reach}
    return read_fields(fields, Weapon)


def gun_item(gun: Weapon) -> str:
    return f"gun {gun.name} {gun.shots}x{gun.damage} acc {gun.accuracy:+} range {gun.range}"
