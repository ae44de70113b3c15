"""The figures that a GM can set."""

from functools import partial

from ircbot.engine import (
    EditableFigure,
    actions_figure,
)
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets import weapons

_ANY = range(-99, 100_000)


def figures(battle: Battle, unit: Unit) -> list[EditableFigure]:
    def figure(name: str, values: range, repaired: int | None = None) -> EditableFigure:
        field = name.replace(" ", "_")
        return EditableFigure(
            name, getattr(unit, field), values, partial(setattr, unit, field), repaired
        )

    stats = unit.stats
    return [
        figure("hp", range(-stats["hp"], stats["hp"] + 1), stats["hp"]),
        figure("pilot hp", range(stats["pilot hp"] + 1), stats["pilot hp"]),
        *(figure(name, range(100_000)) for name in ("en", "sp", "morale", "stun")),
        battle.position_figure(unit),
        actions_figure(unit),
        *(
            EditableFigure(name, stats[name], _ANY, partial(stats.__setitem__, name))
            for name in ("armour", "mobility", "sensitivity", "rt", "perception", "reflexes")
        ),
        *(_ammo_figure(weapon) for weapon in unit.weapons if weapon.ammo),
    ]


def _ammo_figure(weapon: weapons.Weapon) -> EditableFigure:
    def load(shots: int) -> None:
        weapon.fired = weapon.ammo - shots

    return EditableFigure(
        f"{weapon.name} ammo", weapon.ammo - weapon.fired, range(weapon.ammo + 1), load
    )
