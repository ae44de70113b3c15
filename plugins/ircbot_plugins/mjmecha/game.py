"""MJMecha as the core sees it."""

from collections.abc import Iterator
from importlib.resources import files
from typing import get_args

from ircbot.engine import Game, Guard, Seasons, Setup, Topic, edge_on_rolls, find_word
from ircbot_plugins.mjmecha.rules import attacks, damage, modifiers, ranges, rearming, rounds, viral
from ircbot_plugins.mjmecha.rules.checks import CHECKS
from ircbot_plugins.mjmecha.rules.figures import figures
from ircbot_plugins.mjmecha.rules.health import health
from ircbot_plugins.mjmecha.rules.orders import ORDERS
from ircbot_plugins.mjmecha.rules.salvage import SALVAGE
from ircbot_plugins.mjmecha.rules.state import LATECOMER, Battle, Play, Unit, field_unit
from ircbot_plugins.mjmecha.sheets import awards, lifepaths
from ircbot_plugins.mjmecha.sheets.kinds import KINDS
from ircbot_plugins.mjmecha.sheets.lifepath_tables import LIFEPATHS
from ircbot_plugins.mjmecha.sheets.tables import SWITCHES, TABLES, TERRAINS
from ircbot_plugins.mjmecha.sheets.types import Perk
from ircbot_plugins.mjmecha.tactics.autopilot import AUTOPILOT
from ircbot_plugins.mjmecha.tactics.forecast import FORECASTER
from ircbot_plugins.mjmecha.views import picture
from ircbot_plugins.mjmecha.views.narration import NARRATOR
from ircbot_plugins.mjmecha.views.terms import terms
from ircbot_plugins.mjmecha.workshop.ledger import WORKSHOP

_EDGE_ROLLS = ("attack", "evasion", "allocation", "damage")


def _stage(setup: Setup) -> Battle:
    bracket = ranges.read_bracket(setup.place or TABLES.house.starting_range)
    terrain = find_word(setup.notes.get("terrain", "none"), TERRAINS, "terrain")
    return Battle(starting_range=bracket, terrain=terrain)


def _enter(play: Play, unit: Unit, place: str) -> None:
    battle = play.fight
    bracket = ranges.read_bracket(place) if place else battle.starting_range
    unit.ranges = [bracket] * unit.id
    for later in battle.units[unit.id + 1 :]:
        battle.set_range(unit, later, bracket)
    if unit.id in battle.initiative:
        battle.initiative.remove(unit.id)
    unit.place, unit.move, unit.attack = LATECOMER, None, None
    unit.mook = unit.pilot.mook or (unit.copy and not unit.is_boss)
    if unit.copy:
        unit.destiny = 0


def _part_names(battle: Battle) -> Iterator[str]:
    for unit in battle.units:
        for section in unit.machine.sections:
            yield section.name
            yield from (part.name for part in section.parts)
        yield from viral.exposed(unit).values()


GAME = Game[Battle, Unit](
    id="mjmecha",
    title="MJMecha",
    kinds=KINDS,
    samples=files(__package__).joinpath("data", "samples.toml"),
    missions=files(__package__).joinpath("data", "missions.toml"),
    starters=("Wren", "Halcyon", "Drover", "Swift", "Bastion", "Cipher"),
    workshop=WORKSHOP,
    awards=awards.AWARDS,
    salvage=SALVAGE,
    seasons=Seasons(
        folder=files(__package__).joinpath("data", "seasons"),
        past=lambda pilot: (*pilot.lifepath, pilot.habitat, *pilot.perks),
        pasts=(*LIFEPATHS, *get_args(Perk)),
    ),
    create=lifepaths.create,
    switches=SWITCHES,
    topics=(
        Topic("hit", "the components and subsystems that you go for", _part_names),
        Topic("take", "where you would rather be hit", _part_names),
    ),
    rolls=modifiers.ROLLS,
    die=10,
    fight=Battle,
    steps=(
        rounds.DeclareMoves,
        rounds.DeclareAttacks,
        rounds.ExtraAttack,
        rounds.EndRound,
        attacks.Fire,
        rearming.PickUp,
        damage.PlaceHits,
        damage.RollDamage,
        damage.BreakSubsystems,
        viral.Infect,
        viral.Used,
    ),
    orders=(*ORDERS, Guard),
    unit=field_unit,
    stage=_stage,
    enter=_enter,
    ground=ranges.GROUND,
    edge=edge_on_rolls(_EDGE_ROLLS, range(-40, 41)),
    begin_round=rounds.begin_round,
    figures=figures,
    wrecked=lambda unit: unit.machine.condition.wrecked,
    health=lambda battle, unit: health(unit.machine),
    autopilot=AUTOPILOT,
    narrator=NARRATOR,
    forecaster=FORECASTER,
    checks=CHECKS,
    terms=terms,
    picture=picture.draw,
    reach=picture.reach,
)
