"""The figures that a GM can set. The names of those that record damage are stored: keep them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ircbot.engine import EditableFigure, actions_figure
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Machine, Part, Section
from ircbot_plugins.mjmecha.sheets.tables import RANGES, Range
from ircbot_plugins.mjmecha.sheets.types import ATTRIBUTES, STATS


def figures(battle: Battle, unit: Unit) -> list[EditableFigure]:
    pilot, machine = unit.pilot, unit.machine
    found = [
        *(
            EditableFigure(s, getattr(pilot, s), range(100), partial(setattr, pilot, s))
            for s in STATS
        ),
        *(_attribute(machine, name) for name in ATTRIBUTES),
        EditableFigure(
            "mook", "on" if unit.mook else "off", ("on", "off"), partial(_set_mook, unit)
        ),
        EditableFigure("destiny", unit.destiny, range(10), partial(setattr, unit, "destiny")),
        actions_figure(pilot),
        *_ranges(battle, unit),
        *(figure for section in machine.sections for figure in _section(section)),
    ]
    return [figure._replace(set=partial(_turn, machine, figure.set)) for figure in found]


def _turn(machine: Machine, setter: Callable[[Any], None], value: int | str) -> None:
    setter(value)
    machine.changed()


def _set_mook(unit: Unit, value: str) -> None:
    unit.mook = value == "on"


def _attribute(machine: Machine, name: str) -> EditableFigure:
    """It shows the total, so setting it moves the machine's own figure by the difference."""
    total = machine.condition.attributes[name]

    def set_total(value: int) -> None:
        machine.own[name] = machine.own.get(name, 0) + value - total

    return EditableFigure(name.replace("_", " "), total, range(-99, 100), set_total)


def _ranges(battle: Battle, unit: Unit) -> list[EditableFigure]:
    def figure(name: str, foes: list[Unit]) -> EditableFigure:
        def set_range(bracket: str) -> None:
            for foe in foes:
                battle.set_range(unit, foe, RANGES[bracket])

        nearest = Range(min(battle.range(unit, foe) for foe in foes))
        return EditableFigure(name, nearest.name.lower(), tuple(RANGES), set_range)

    foes = battle.foes(unit)
    return (
        [figure("range", foes), *(figure(f"range to {f.name}", [f]) for f in foes)] if foes else []
    )


def _section(section: Section) -> list[EditableFigure]:
    def set_state(state: str) -> None:
        section.blasted = state == "destroyed"

    armour = partial(setattr, section, "armour")
    state = "destroyed" if section.blasted else "standing"
    return [
        EditableFigure(
            f"{section.name} armour", section.armour, range(100), armour, section.durability
        ),
        EditableFigure(
            f"{section.name} state", state, ("standing", "destroyed"), set_state, "standing"
        ),
        *(_part(section, part) for part in section.parts),
    ]


def _part(section: Section, part: Part) -> EditableFigure:
    def set_points(points: int) -> None:
        """The GM's word also clears any virus."""
        part.lost = part.points - points
        part.jammed = part.shut_down = part.sabotage = 0
        part.shut_down_for_good = False

    name = f"{section.name} {part.name}"
    movable = part.name if part.weapon or part.kind == "system" else ""
    return EditableFigure(name, part.left, range(part.points + 1), set_points, part.points, movable)
