"""The figures that a GM can set."""

from functools import partial

from ircbot.engine import EditableFigure, actions_figure
from ircbot_plugins.pilz.rules.state import SLOT, Battle, Location, System, Unit


def put_in_zone(unit: Unit, zone: str) -> None:
    unit.zone, unit.engage = zone, 0


def figures(battle: Battle, unit: Unit) -> list[EditableFigure]:
    return [
        *(
            EditableFigure(name, n, range(-9, 100), partial(unit.stats.__setitem__, name))
            for name, n in unit.stats.items()
        ),
        EditableFigure("energy", unit.energy, range(100), partial(setattr, unit, "energy")),
        actions_figure(unit),
        EditableFigure("zone", unit.zone, tuple(battle.zones), partial(put_in_zone, unit)),
        *(figure for location in unit.locations for figure in _location_figures(location)),
        *map(_system_figure, unit.systems),
        *(_ammo_figure(gun, gun.shots_left) for gun in unit.guns if gun.shots_left is not None),
    ]


def _location_figures(at: Location) -> list[EditableFigure]:
    whole = at.slots * SLOT
    return [
        EditableFigure(
            f"{at.name} armour",
            at.armour,
            range(1000),
            partial(setattr, at, "armour"),
            at.full_armour,
        ),
        EditableFigure(
            f"{at.name} slots",
            at.left,
            range(whole + 1),
            lambda n: setattr(at, "damage", whole - n),
            whole,
        ),
    ]


def _system_figure(system: System) -> EditableFigure:
    def switch(state: str) -> None:
        system.offline = state == "offline"

    state = "offline" if system.offline else "online"
    return EditableFigure(system.name, state, ("online", "offline"), switch, "online")


def _ammo_figure(gun: System, left: int) -> EditableFigure:
    magazine = gun.fired + left

    def load(shots: int) -> None:
        gun.fired, gun.reloading = magazine - shots, 0 if shots else gun.gear.kind.reload

    return EditableFigure(f"{gun.name} ammo", left, range(magazine + 1), load)
