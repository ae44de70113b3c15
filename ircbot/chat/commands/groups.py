"""Names that stand for one unit or several."""

import re

from ircbot.chat.call import Call
from ircbot.engine import Arguments, Unit, find, fold


def groups(units: list[Unit]) -> dict[str, list[Unit]]:
    """Each unit by its name, and numbered copies by the name that they share."""
    named = {unit.name: [unit] for unit in units}
    copies: dict[str, list[Unit]] = {}
    for unit in units:
        if unit.copy:
            copies.setdefault(unit.sheet, []).append(unit)
    return copies | named


def find_units(text: str, units: list[Unit]) -> list[Unit]:
    """One unit, a name that copies share, or `Grunts 1-3/5` as the bot itself writes it."""
    named = groups(units)
    singular = {f"{fold(name)}s": name for name in named}
    several = re.fullmatch(r"(.+?) ?([0-9]{1,3}(?:[-/][0-9]{1,3})+)", fold(text))
    if not several or fold(text) in map(fold, named):
        return find(singular.get(fold(text), text), named, "unit")
    stem, numbers = singular.get(several[1], several[1]), list[int]()
    for part in several[2].split("/"):
        ends = sorted(map(int, part.split("-")))
        numbers += range(ends[0], ends[-1] + 1)
    return [unit for n in dict.fromkeys(numbers) for unit in find(f"{stem} {n}", named, "unit")]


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
