"""Pilz MechaHomebrew as the core sees it."""

from collections.abc import Iterator
from importlib.resources import files

from ircbot.engine import (
    EDGE_ON_DAMAGE,
    Game,
    Ground,
    Guard,
    Seasons,
    Setup,
    Spot,
    Switch,
    Topic,
    by_name,
    find,
    find_word,
    plural,
)
from ircbot_plugins.pilz.rules import attacks, damage, rounds
from ircbot_plugins.pilz.rules.checks import CHECKS
from ircbot_plugins.pilz.rules.figures import (
    figures,
    put_in_zone,
)
from ircbot_plugins.pilz.rules.orders import ORDERS
from ircbot_plugins.pilz.rules.pulling import pull
from ircbot_plugins.pilz.rules.salvage import SALVAGE
from ircbot_plugins.pilz.rules.state import Battle, Play, Unit, field_unit
from ircbot_plugins.pilz.sheets import awards, kinds, pasts, zones
from ircbot_plugins.pilz.sheets.types import ROLLS, Map
from ircbot_plugins.pilz.tactics.autopilot import AUTOPILOT
from ircbot_plugins.pilz.tactics.forecast import FORECASTER
from ircbot_plugins.pilz.views import picture
from ircbot_plugins.pilz.views.narration import NARRATOR
from ircbot_plugins.pilz.views.status import health
from ircbot_plugins.pilz.views.terms import terms
from ircbot_plugins.pilz.workshop.ledger import WORKSHOP

#: The key of the channel's note that holds a typed map.
TYPED_MAP = "map"
_OPEN_GROUND = "West - Middle - East"


def _stage(setup: Setup) -> Battle:
    links = setup.notes.get(TYPED_MAP, _OPEN_GROUND).split(",")
    if setup.place:
        links = find(setup.place, by_name(setup.shelf.all(Map)), "map").links
    return Battle(zones=zones.zones(links))


def _enter(play: Play, unit: Unit, where: str) -> None:
    battle = play.fight
    put_in_zone(unit, find_word(where, battle.zones, "zone") if where else battle.start_of(unit))


def _part_names(battle: Battle) -> Iterator[str]:
    return (location.name for unit in battle.units for location in unit.locations)


def _furthest_zone(battle: Battle, unit: Unit) -> str:
    steps = battle.steps(unit)
    return max(reversed(battle.zones), key=steps.__getitem__)


_GROUND = Ground[Battle, Unit](
    read=lambda battle, text: find_word(text, battle.zones, "zone"),
    is_at=lambda battle, unit, zone: unit.zone == zone,
    how_far=lambda battle, unit, zone: f"{plural(battle.steps(unit)[zone], 'zone')} away",
    exit=_furthest_zone,
    pull=pull,
)

GAME = Game[Battle, Unit](
    id="pilz",
    title="Pilz MechaHomebrew",
    kinds=kinds.KINDS,
    samples=files(__package__).joinpath("data", "samples.toml"),
    missions=files(__package__).joinpath("data", "missions.toml"),
    starters=("Warden", "Adder", "Lantern", "Quiver"),
    workshop=WORKSHOP,
    awards=awards.AWARDS,
    salvage=SALVAGE,
    seasons=Seasons(
        folder=files(__package__).joinpath("data", "seasons"),
        past=pasts.past_of,
        pasts=pasts.PASTS,
    ),
    create=kinds.create,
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
        rounds.CloseTurn,
        rounds.Signal,
        rounds.Cross,
        rounds.TuneShield,
        rounds.TryToFix,
        rounds.ContestEngages,
        rounds.MoveEngage,
        attacks.Fire,
        damage.Land,
    ),
    orders=(*ORDERS, Guard, Spot),
    unit=lambda mecha, shelf: field_unit(mecha),
    stage=_stage,
    enter=_enter,
    ground=_GROUND,
    edge=EDGE_ON_DAMAGE,
    begin_round=rounds.begin_round,
    figures=figures,
    wrecked=lambda unit: unit.wrecked,
    health=health,
    autopilot=AUTOPILOT,
    narrator=NARRATOR,
    forecaster=FORECASTER,
    checks=CHECKS,
    terms=terms,
    picture=picture.draw,
    reach=picture.reach,
)
