"""SRW: Front Missions as the core sees it."""

from importlib.resources import files

from ircbot.engine import (
    EDGE_ON_DAMAGE,
    MAP_GROUND,
    Game,
    GridMap,
    Guard,
    Seasons,
    Setup,
    Shelf,
    Spot,
    Switch,
    Topic,
    find,
    whole_number,
)
from ircbot_plugins.srw.rules import attacks, rounds
from ircbot_plugins.srw.rules.checks import CHECKS
from ircbot_plugins.srw.rules.figures import figures
from ircbot_plugins.srw.rules.orders import ORDERS
from ircbot_plugins.srw.rules.salvage import SALVAGE
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets import awards, kinds, profile, weapons
from ircbot_plugins.srw.sheets.kinds import create
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import GROUND, UnitSheet
from ircbot_plugins.srw.tactics.autopilot import AUTOPILOT
from ircbot_plugins.srw.tactics.forecast import FORECASTER
from ircbot_plugins.srw.views import picture
from ircbot_plugins.srw.views.narration import NARRATOR
from ircbot_plugins.srw.views.terms import terms
from ircbot_plugins.srw.workshop.ledger import WORKSHOP

_WIDTH, _HEIGHT, _GAP = 16, 11, 11


def _unit(sheet: UnitSheet, shelf: Shelf) -> Unit:
    stats = profile.stats(sheet)
    traits: list[str] = [*sheet.functions, *sheet.feats]
    if sheet.born_to_fly:
        traits.append("flight")
    return Unit(
        stats=stats,
        resistances=profile.resistances(sheet),
        weapons=[weapons.build(attack, sheet.type) for attack in sheet.attack],
        traits=traits,
        learned=profile.learned_seishin(sheet) if profile.is_learning(shelf.rules) else None,
        hp=stats["hp"],
        en=stats["en"],
        sp=stats["sp"],
        pilot_hp=stats["pilot hp"],
        morale=HOUSE["starting_morale"]
        + (HOUSE["adrenalin_morale"] if "adrenalin" in traits else 0),
        vehicle=sheet.vehicle if sheet.type == "transposer" else "",
        flying=sheet.type == "fighter",
        actions=sheet.actions,
    )


def _stage(setup: Setup) -> Battle:
    """The place is a stored map, one terrain throughout, or a distance on open land."""
    maps = {terrain: [mark * _WIDTH] * _HEIGHT for mark, terrain in GROUND.items()}
    maps |= {sheet.name: sheet.rows for sheet in setup.shelf.all(GridMap)}
    if setup.place[:1].isdigit():
        return Battle(
            rows=maps["land"], gap=whole_number(setup.place, "the distance", 1, _WIDTH - 1)
        )
    return Battle(rows=find(setup.place or "land", maps, "map"), gap=_GAP)


GAME = Game[Battle, Unit](
    id="srw",
    title="SRW: Front Missions",
    kinds=kinds.KINDS,
    samples=files(__package__).joinpath("data", "samples.toml"),
    missions=files(__package__).joinpath("data", "missions.toml"),
    starters=("Tern", "Paladin", "Colossus", "Merlin", "Dart"),
    workshop=WORKSHOP,
    awards=awards.AWARDS,
    salvage=SALVAGE,
    seasons=Seasons(
        folder=files(__package__).joinpath("data", "seasons"),
        past=lambda sheet: (sheet.race, sheet.pilot_class, sheet.type),
        pasts=(*TABLES.races, *TABLES.classes, *TABLES.types),
    ),
    create=create,
    switches=(
        Switch("falloff", "minimum", ("minimum", "attacker"), "where accuracy starts to fall from"),
        Switch(
            "counterattacks",
            "off",
            ("off", "on"),
            "every target may fire back in full",
            house=True,
        ),
        Switch("seishin", "all", ("all", "learned"), "which Seishin a pilot has", house=True),
        Switch(
            "attack_wp_cap",
            0,
            range(1000),
            "the most WP in an attack; 0 goes by type",
            house=True,
        ),
    ),
    topics=(
        Topic(
            "counter",
            "the weapon that you counterattack with, or none",
            lambda battle: [
                "none",
                *(w.name for unit in battle.units for w in unit.weapons if not w.shape),
            ],
        ),
    ),
    rolls=("initiative", "attack", "evasion"),
    die=20,
    fight=Battle,
    steps=(rounds.Upkeep, attacks.Fire, attacks.Counter),
    orders=(*ORDERS, Guard, Spot),
    unit=_unit,
    stage=_stage,
    enter=lambda play, unit, where: play.fight.place(unit, where),
    ground=MAP_GROUND,
    edge=EDGE_ON_DAMAGE,
    begin_round=rounds.begin_round,
    figures=figures,
    wrecked=lambda unit: unit.wrecked,
    health=lambda battle, unit: unit.hp / unit.stats["hp"],
    autopilot=AUTOPILOT,
    narrator=NARRATOR,
    forecaster=FORECASTER,
    checks=CHECKS,
    terms=terms,
    picture=picture.draw,
    reach=picture.reach,
)
