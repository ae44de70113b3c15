"""SRW: Front Missions as the core sees it."""

from functools import partial
from importlib.resources import files
from typing import Any

from ircbot.engine import (
    Dial,
    Dice,
    Game,
    Setup,
    Sheet,
    Shelf,
    Switch,
    TakeTurn,
    Topic,
    find,
    read_fields,
    whole_number,
)
from ircbot_plugins.srw import combat, ledger, picture, rounds, weapons
from ircbot_plugins.srw.autopilot import AUTOPILOT
from ircbot_plugins.srw.forecast import FORECASTER
from ircbot_plugins.srw.narration import NARRATOR
from ircbot_plugins.srw.sheets import GROUND, HOUSE, SCORES, TABLES, Map, UnitSheet, respelled
from ircbot_plugins.srw.state import Battle, Unit

_WIDTH, _HEIGHT, _GAP = 16, 11, 11
_ANY = range(-99, 100_000)


def _create(name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """From `real, cyborg, ace, dex 14`."""
    words = dict.fromkeys(TABLES.types, "type") | dict.fromkeys(TABLES.races, "race")
    words |= dict.fromkeys(TABLES.classes, "class") | dict.fromkeys(("plane", "ground"), "vehicle")
    fields: dict[str, Any] = {"name": name}
    for item in filter(None, map(respelled, line.split(","))):
        key, _, value = item.removesuffix(" robot").rpartition(" ")
        if key:
            fields[find(key, {score: score for score in (*SCORES, "will")}, "score")] = value
        else:
            word = find(value, {word: word for word in words}, "type, race or class")
            fields[words[word]] = word
    return [read_fields(fields, UnitSheet)]


def _unit(sheet: UnitSheet, shelf: Shelf) -> Unit:
    for attack in sheet.attack:
        ledger.check_cap(attack, shelf.rules)
    stats = ledger.stats(sheet)
    traits = [*sheet.functions, *sheet.feats, *(["flight"] * sheet.born_to_fly)]
    return Unit(
        stats=stats,
        resistances=ledger.resistances(sheet),
        weapons=[weapons.build(attack, sheet.type) for attack in sheet.attack],
        traits=traits,
        hp=stats["hp"],
        en=stats["en"],
        sp=stats["sp"],
        pilot_hp=stats["pilot hp"],
        morale=HOUSE["starting_morale"] + HOUSE["adrenalin_morale"] * ("adrenalin" in traits),
        vehicle=sheet.vehicle * (sheet.type == "transposer"),
        flying=sheet.type == "fighter",
    )


def _stage(setup: Setup) -> Battle:
    """The place is a stored map, one terrain throughout, or a distance on open land."""
    maps = {terrain: [mark * _WIDTH] * _HEIGHT for mark, terrain in GROUND.items()}
    maps |= {sheet.name: sheet.rows for sheet in setup.shelf.all(Map)}
    if setup.place[:1].isdigit():
        return Battle(
            rows=maps["land"], gap=whole_number(setup.place, "the distance", 1, _WIDTH - 1)
        )
    return Battle(rows=find(setup.place or "land", maps, "map"), gap=_GAP)


def _dials(battle: Battle, unit: Unit) -> list[Dial]:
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


GAME = Game[Battle, Unit](
    id="srw",
    title="SRW: Front Missions",
    kinds=ledger.KINDS,
    samples=files(__package__).joinpath("data", "samples.toml"),
    create=_create,
    switches=(
        Switch("falloff", "minimum", ("minimum", "attacker"), "where accuracy starts to fall from"),
        Switch(
            "counterattacks", "off", ("off", "on"), "a target may fire back at once", house=True
        ),
        Switch("attack_wp_cap", 0, range(1000), "the most WP in one attack, or 0", house=True),
    ),
    topics=(
        Topic(
            "counter",
            "the weapon that you counterattack with, or none",
            lambda battle: ["none", *(w.name for unit in battle.units for w in unit.weapons)],
        ),
    ),
    rolls=("initiative", "attack", "evasion"),
    die=20,
    fight=Battle,
    steps=(rounds.Upkeep, TakeTurn, combat.Fire, combat.Counter),
    unit=_unit,
    stage=_stage,
    enter=lambda play, unit, where: play.fight.place(unit, where),
    begin_round=rounds.begin_round,
    dials=_dials,
    wrecked=lambda unit: unit.wrecked,
    autopilot=AUTOPILOT,
    narrator=NARRATOR,
    forecaster=FORECASTER,
    picture=picture.draw,
)
