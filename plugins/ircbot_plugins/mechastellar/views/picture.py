"""The grid, and each unit's HP."""

from ircbot.engine import picture, plural
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.types import GROUND


def draw(battle: Battle) -> picture.Picture:
    cards = [_card(battle, unit) for unit in battle.units]
    return picture.Picture(battle.drawn(GROUND), battle.order, cards, attack="attack", move="move")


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
