"""Names that stand for a fighter, a unit or several."""

import re

from ircbot.engine import Unit, find, fold
from ircbot.table.actor import Actor
from ircbot.table.facts import Subject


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


def standing(actor: Actor) -> list[Unit]:
    """The units in the fight, or none if there is no fight."""
    return actor.table.fight.state.standing() if actor.fighting else []


def subjects(actor: Actor) -> dict[str, Subject]:
    """The fighters that the actor sees, and the units and groups of the fight."""
    fighters = actor.sheets.fighters()
    units = groups(actor.table.fight.state.units) if actor.fighting else {}
    names = (*fighters, *units)
    return {name: Subject(name, fighters.get(name), units.get(name, [])) for name in names}
