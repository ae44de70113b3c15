"""The grid, and each unit's HP."""

from ircbot.engine import picture, plural, round_of_turns
from ircbot_plugins.mechastellar.rules.rounds import Activate
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.types import GROUND


def draw(battle: Battle) -> picture.Picture:
    cards = [_card(battle, unit) for unit in battle.units]
    order, turn = round_of_turns(battle, battle.order, Activate)
    return picture.Picture(
        battle.drawn(GROUND), order, cards, attack="attack", move="move", turn=turn
    )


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
