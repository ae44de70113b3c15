"""The figures that a GM can set."""

from functools import partial

from ircbot.engine import (
    Dial,
)
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets import weapons

_ANY = range(-99, 100_000)


def dials(battle: Battle, unit: Unit) -> list[Dial]:
    def dial(name: str, values: range, repaired: int | None = None) -> Dial:
        field = name.replace(" ", "_")
        return Dial(name, getattr(unit, field), values, partial(setattr, unit, field), repaired)

    stats = unit.stats
    return [
        dial("hp", range(-stats["hp"], stats["hp"] + 1), stats["hp"]),
        dial("pilot hp", range(stats["pilot hp"] + 1), stats["pilot hp"]),
        *(dial(name, range(100_000)) for name in ("en", "sp", "morale")),
        battle.position_dial(unit),
        *(
            Dial(name, stats[name], _ANY, partial(stats.__setitem__, name))
            for name in ("armour", "mobility", "sensitivity", "rt", "perception", "reflexes")
        ),
        *(_ammo_dial(weapon) for weapon in unit.weapons if weapon.ammo),
    ]


def _ammo_dial(weapon: weapons.Weapon) -> Dial:
    def load(shots: int) -> None:
        weapon.fired = weapon.ammo - shots

    return Dial(f"{weapon.name} ammo", weapon.ammo - weapon.fired, range(weapon.ammo + 1), load)
