"""The grid, and each unit's HP."""

from ircbot.engine import picture, plural, square_name
from ircbot_plugins.mechastellar.rules.state import Battle, Unit


def draw(battle: Battle) -> picture.Picture:
    grid = picture.Grid(battle.rows, {".": "open"}, {u.id: u.at for u in battle.occupants()})
    return picture.Picture(grid, battle.order, [_card(unit) for unit in battle.units])


def _card(unit: Unit) -> picture.Card:
    figures = unit.figures
    tags = [f"{weapon.name}, range {weapon.range}" for weapon in unit.guns]
    if figures.rerolls:
        tags.append(plural(figures.rerolls, "reroll"))
    return picture.Card(
        f"on {square_name(unit.at)}, Move {figures.move}",
        gauges=[picture.Gauge("HP", unit.hp, figures.hp)],
        tags=tags,
    )
