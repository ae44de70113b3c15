"""MechaStellar as the core sees it."""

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
    by_name,
    find,
    map_kind,
    whole_number,
)
from ircbot_plugins.mechastellar.rules import attacks, rounds
from ircbot_plugins.mechastellar.rules.checks import CHECKS
from ircbot_plugins.mechastellar.rules.figures import figures
from ircbot_plugins.mechastellar.rules.orders import ORDERS
from ircbot_plugins.mechastellar.rules.salvage import SALVAGE
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets import awards, kinds, tables, types
from ircbot_plugins.mechastellar.tactics.autopilot import AUTOPILOT
from ircbot_plugins.mechastellar.tactics.forecast import FORECASTER
from ircbot_plugins.mechastellar.views import picture
from ircbot_plugins.mechastellar.views.narration import NARRATOR
from ircbot_plugins.mechastellar.views.terms import terms
from ircbot_plugins.mechastellar.workshop.ledger import WORKSHOP


def _unit(suit: types.Suit, shelf: Shelf) -> Unit:
    stats, guns = tables.figures(suit), tables.guns(suit)
    return Unit(
        figures=stats,
        hp=stats.hp,
        guns=guns,
        blade=suit.melee_weapon,
        sniper=suit.sniper,
        actions=suit.actions,
    )


def _past(suit: types.Suit) -> list[str]:
    return [suit.frame, *(flag for flag in types.TALENTS if getattr(suit, flag))]


def _stage(setup: Setup) -> Battle:
    """The place is a stored map, or a distance on open ground."""
    field = tables.TABLES.field
    if setup.place[:1].isalpha():
        maps = by_name(setup.shelf.all(GridMap))
        return Battle(rows=find(setup.place, maps, "map").rows, gap=field["gap"])
    gap = whole_number(setup.place or str(field["gap"]), "the distance", 1, field["width"] - 1)
    return Battle(rows=["." * field["width"]] * field["height"], gap=gap)


GAME = Game[Battle, Unit](
    id="mechastellar",
    title="MechaStellar",
    kinds=(map_kind(types.GROUND), kinds.KIND),
    samples=files(__package__).joinpath("data", "samples.toml"),
    missions=files(__package__).joinpath("data", "missions.toml"),
    starters=("Lark", "Shrike", "Anvil", "Heron"),
    workshop=WORKSHOP,
    awards=awards.AWARDS,
    salvage=SALVAGE,
    seasons=Seasons(
        folder=files(__package__).joinpath("data", "seasons"),
        past=_past,
        pasts=(*tables.TABLES.frames, *types.TALENTS),
    ),
    create=kinds.create,
    switches=(
        Switch("overpower", "on", ("on", "off"), "surplus blocks hurt the attacker"),
        Switch(
            "performance",
            tables.TABLES.prices.performance,
            range(1, types.MOST_PERFORMANCE + 1),
            "the most that a unit has before any award",
            house=True,
        ),
        Switch(
            "points",
            tables.TABLES.prices.budget,
            range(types.MOST_POINTS + 1),
            "what every unit is built with",
            house=True,
        ),
    ),
    topics=(Topic("luck", "reroll or keep, when an ace is asked", lambda _: ("reroll", "keep")),),
    rolls=("initiative", "attack", "evasion", "melee"),
    die=10,
    fight=Battle,
    steps=(rounds.Activate, attacks.Fire, attacks.Settle),
    orders=(*ORDERS, Guard, Spot),
    unit=_unit,
    stage=_stage,
    enter=lambda play, unit, where: play.fight.place(unit, where),
    ground=MAP_GROUND,
    edge=EDGE_ON_DAMAGE,
    begin_round=rounds.begin_round,
    figures=figures,
    wrecked=lambda unit: "" if unit.hp else "is destroyed",
    health=lambda battle, unit: unit.hp / unit.figures.hp,
    autopilot=AUTOPILOT,
    narrator=NARRATOR,
    forecaster=FORECASTER,
    checks=CHECKS,
    terms=terms,
    picture=picture.draw,
    reach=picture.reach,
)
