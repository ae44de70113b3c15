"""Names that stand for one unit or several."""

import re

from ircbot.engine import Arguments, Unit, find, fold
from ircbot.referee import Call


def groups(units: list[Unit]) -> dict[str, list[Unit]]:
    """Each unit by its name, and numbered copies by the name that they share."""
    named = {unit.name: [unit] for unit in units}
    copies: dict[str, list[Unit]] = {}
    for unit in units:
        if unit.copy:
            copies.setdefault(unit.sheet, []).append(unit)
    return copies | named


def find_units(text: str, units: list[Unit]) -> list[Unit]:
    """One unit, a name that copies share, or `Grunt 1/3` as the bot itself writes it."""
    named = groups(units)
    if several := re.fullmatch(r"(.+?) ?([0-9]+(?:/[0-9]+)+)", fold(text)):
        names = (f"{several[1]} {number}" for number in several[2].split("/"))
        return [unit for name in names for unit in find(name, named, "unit")]
    plurals = {f"{fold(name)}s": name for name in named}
    return find(plurals.get(fold(text), text), named, "unit")


def standing(call: Call) -> list[Unit]:
    """The units in the fight, or none if there is no fight."""
    return call.table.fight.state.standing() if call.fighting else []


def seat_names(call: Call) -> dict[str, str]:
    """Everything that has a seat: stored fighters, and the copies in the fight."""
    names = [*call.sheets.fighters(), *(unit.name for unit in standing(call))]
    return {name: name for name in names}


def read_seat(call: Call, args: Arguments) -> tuple[str, list[Unit]]:
    """The seat that the rest names, and any units in the fight that go by it."""
    name = args.name(seat_names(call), "unit")
    call.sheets.handle(call.sheets.fighters().get(name))
    return name, [unit for unit in standing(call) if name in (unit.name, unit.sheet)]
