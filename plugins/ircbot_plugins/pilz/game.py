"""Pilz MechaHomebrew as the core sees it."""

from collections.abc import Iterator
from functools import partial
from importlib.resources import files

from ircbot.engine import Dial, Game, Setup, Switch, TakeTurn, Topic, by_name, find, find_word
from ircbot_plugins.pilz import attacks, building, damage, picture, rounds
from ircbot_plugins.pilz.autopilot import AUTOPILOT
from ircbot_plugins.pilz.forecast import FORECASTER
from ircbot_plugins.pilz.narration import NARRATOR
from ircbot_plugins.pilz.sheets import ROLLS, Map
from ircbot_plugins.pilz.state import SLOT, Battle, Location, Play, System, Unit, field_unit

#: The key of the channel's note that holds a typed map.
TYPED_MAP = "map"
_OPEN_GROUND = "West - Middle - East"


def _stage(setup: Setup) -> Battle:
    links = setup.notes.get(TYPED_MAP, _OPEN_GROUND).split(",")
    if setup.place:
        links = find(setup.place, by_name(setup.shelf.all(Map)), "map").links
    return Battle(zones=building.zones(links))


def _enter(play: Play, unit: Unit, where: str) -> None:
    zones = list(play.fight.zones)
    starts = [zones[0], zones[-1], *zones[1:-1]]
    _put(unit, find_word(where, zones, "zone") if where else starts[unit.side % len(starts)])


def _put(unit: Unit, zone: str) -> None:
    unit.zone, unit.engage = zone, 0


def _dials(battle: Battle, unit: Unit) -> list[Dial]:
    return [
        *(
            Dial(name, n, range(-9, 100), partial(unit.stats.__setitem__, name))
            for name, n in unit.stats.items()
        ),
        Dial("energy", unit.energy, range(-9, 100), partial(setattr, unit, "energy")),
        Dial("zone", unit.zone, tuple(battle.zones), partial(_put, unit)),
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


def _part_names(battle: Battle) -> Iterator[str]:
    return (location.name for unit in battle.units for location in unit.locations)


GAME = Game[Battle, Unit](
    id="pilz",
    title="Pilz MechaHomebrew",
    kinds=building.KINDS,
    samples=files(__package__).joinpath("data", "samples.toml"),
    create=building.create,
    switches=(
        Switch("bonus", "successes", ("successes", "dice"), "what a trait's +1 adds"),
        Switch("swarm", "all", ("all", "struck"), "the parts that take a Swarm's extra damage"),
    ),
    topics=(
        Topic("hit", "the parts that a homing weapon goes for", _part_names),
        Topic("take", "where splash should go", _part_names),
        Topic("engage", "where you take an Engage: a zone, or stay", lambda b: ("stay", *b.zones)),
    ),
    rolls=ROLLS,
    die=10,
    fight=Battle,
    steps=(
        rounds.Upkeep,
        TakeTurn,
        rounds.Cross,
        rounds.TuneShield,
        rounds.Fix,
        rounds.ContestEngages,
        rounds.MoveEngage,
        attacks.Fire,
        damage.Land,
    ),
    unit=lambda mecha, shelf: field_unit(mecha),
    stage=_stage,
    enter=_enter,
    begin_round=rounds.begin_round,
    dials=_dials,
    wrecked=lambda unit: unit.wrecked,
    autopilot=AUTOPILOT,
    narrator=NARRATOR,
    forecaster=FORECASTER,
    picture=picture.draw,
)
