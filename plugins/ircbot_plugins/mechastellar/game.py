"""MechaStellar as the core sees it."""

from functools import partial
from importlib.resources import files

from ircbot.engine import Dial, Game, Setup, Shelf, Switch, TakeTurn, Topic, whole_number
from ircbot_plugins.mechastellar import combat, picture, rounds, sheets
from ircbot_plugins.mechastellar.autopilot import AUTOPILOT
from ircbot_plugins.mechastellar.forecast import FORECASTER
from ircbot_plugins.mechastellar.narration import NARRATOR
from ircbot_plugins.mechastellar.state import Battle, Unit

_SETTABLE = {
    "shooting": range(100),
    "evade": range(100),
    "move": range(100),
    "melee": range(sheets.MAX_DICE + 1),
    "melee_target": range(1, 11),
    "melee_damage": range(100_000),
    "sensors": range(100),
    "rerolls": range(100),
}


def _unit(suit: sheets.Suit, shelf: Shelf) -> Unit:
    stats, guns = sheets.figures(suit), sheets.guns(suit)
    return Unit(figures=stats, hp=stats.hp, guns=guns, blade=suit.melee_weapon, sniper=suit.sniper)


def _stage(setup: Setup) -> Battle:
    field = sheets.TABLES.field
    gap = whole_number(setup.place or str(field["gap"]), "the distance", 1, field["width"] - 1)
    return Battle(rows=["." * field["width"]] * field["height"], gap=gap)


def _dials(battle: Battle, unit: Unit) -> list[Dial]:
    stats = unit.figures
    return [
        Dial("hp", unit.hp, range(stats.hp + 1), partial(setattr, unit, "hp"), stats.hp),
        battle.position_dial(unit),
        *(
            Dial(
                name.replace("_", " "), getattr(stats, name), values, partial(setattr, stats, name)
            )
            for name, values in _SETTABLE.items()
        ),
    ]


GAME = Game[Battle, Unit](
    id="mechastellar",
    title="MechaStellar",
    kinds=(sheets.KIND,),
    samples=files(__package__).joinpath("data", "samples.toml"),
    create=sheets.create,
    switches=(Switch("overpower", "on", ("on", "off"), "surplus blocks hurt the attacker"),),
    topics=(Topic("luck", "reroll or keep, when an ace is asked", lambda _: ("reroll", "keep")),),
    rolls=("initiative", "attack", "evasion", "melee"),
    die=10,
    fight=Battle,
    steps=(rounds.Activate, TakeTurn, combat.Attack, combat.Settle),
    unit=_unit,
    stage=_stage,
    enter=lambda play, unit, where: play.fight.place(unit, where),
    begin_round=rounds.begin_round,
    dials=_dials,
    wrecked=lambda unit: "" if unit.hp else "is destroyed",
    autopilot=AUTOPILOT,
    narrator=NARRATOR,
    forecaster=FORECASTER,
    picture=picture.draw,
)
