"""The grid, each unit's HP, and what a tap copies."""

from functools import partial

from ircbot.engine import picture, plural, reach_on_a_grid, round_of_turns
from ircbot_plugins.mechastellar.rules.orders import Move
from ircbot_plugins.mechastellar.rules.rounds import Activate
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.types import GROUND
from ircbot_plugins.mechastellar.views.status import weapons_on


def draw(battle: Battle) -> picture.Picture:
    cards = [_card(battle, unit) for unit in battle.units]
    order, turn = round_of_turns(battle, battle.order, Activate)
    return picture.Picture(
        battle.drawn(GROUND), order, cards, attack="attack", move="move", turn=turn
    )


def reach(battle: Battle, unit: Unit) -> picture.Reach:
    return reach_on_a_grid(battle, unit, unit.figures.move, Move, partial(weapons_on, battle))


def _card(battle: Battle, unit: Unit) -> picture.Card:
    figures = unit.figures
    tags = [f"{weapon.name}, range {weapon.range}" for weapon in unit.guns]
    if figures.rerolls:
        tags.append(plural(figures.rerolls, "reroll"))
    return picture.Card(
        f"{battle.where(unit)}, Move {figures.move}",
        gauges=[picture.Gauge("HP", unit.hp, figures.hp)],
        tags=tags,
    )
