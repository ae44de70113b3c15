"""The figures that a GM can set."""

from functools import partial

from ircbot.engine import EditableFigure, actions_figure
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets import types

_SETTABLE = {
    "shooting": range(100),
    "evade": range(100),
    "move": range(100),
    "melee": range(types.MAX_DICE + 1),
    "melee_target": range(1, 11),
    "melee_damage": range(100_000),
    "sensors": range(100),
    "rerolls": range(100),
}


def figures(battle: Battle, unit: Unit) -> list[EditableFigure]:
    stats = unit.figures
    return [
        EditableFigure("hp", unit.hp, range(stats.hp + 1), partial(setattr, unit, "hp"), stats.hp),
        battle.position_figure(unit),
        actions_figure(unit),
        *(
            EditableFigure(
                name.replace("_", " "), getattr(stats, name), values, partial(setattr, stats, name)
            )
            for name, values in _SETTABLE.items()
        ),
    ]
