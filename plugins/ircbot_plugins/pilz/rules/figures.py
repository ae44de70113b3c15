"""The figures that a GM can set."""

from functools import partial

from ircbot.engine import Dial
from ircbot_plugins.pilz.rules.state import SLOT, Battle, Location, System, Unit


def put_in_zone(unit: Unit, zone: str) -> None:
    unit.zone, unit.engage = zone, 0


def dials(battle: Battle, unit: Unit) -> list[Dial]:
    return [
        *(
            Dial(name, n, range(-9, 100), partial(unit.stats.__setitem__, name))
            for name, n in unit.stats.items()
        ),
        Dial("energy", unit.energy, range(-9, 100), partial(setattr, unit, "energy")),
        Dial("zone", unit.zone, tuple(battle.zones), partial(put_in_zone, unit)),
        *(dial for location in unit.locations for dial in _location_dials(location)),
        *map(_system_dial, unit.systems),
        *(_ammo_dial(gun, gun.shots_left) for gun in unit.guns if gun.shots_left is not None),
    ]


def _location_dials(at: Location) -> list[Dial]:
    whole = at.slots * SLOT
    return [
        Dial(
            f"{at.name} armour",
            at.armour,
            range(1000),
            partial(setattr, at, "armour"),
            at.full_armour,
        ),
        Dial(
            f"{at.name} slots",
            at.left,
            range(whole + 1),
            lambda n: setattr(at, "damage", whole - n),
            whole,
        ),
    ]


def _system_dial(system: System) -> Dial:
    def switch(state: str) -> None:
        system.offline = state == "offline"

    state = "offline" if system.offline else "online"
    return Dial(system.name, state, ("online", "offline"), switch, "online")


def _ammo_dial(gun: System, left: int) -> Dial:
    magazine = gun.fired + left

    def load(shots: int) -> None:
        gun.fired, gun.reloading = magazine - shots, 0 if shots else gun.gear.kind.reload

    return Dial(f"{gun.name} ammo", left, range(magazine + 1), load)
