"""The grid with its terrain, each unit's bars, and what a tap copies."""

from ircbot.engine import picture, reach_on_a_grid, round_of_turns
from ircbot_plugins.srw.rules.orders import Move
from ircbot_plugins.srw.rules.rounds import Upkeep
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.types import GROUND
from ircbot_plugins.srw.views.status import shots_at


def draw(battle: Battle) -> picture.Picture:
    order, turn = round_of_turns(battle, [unit_id for unit_id, _ in battle.order], Upkeep)
    cards = [_card(battle, unit) for unit in battle.units]
    return picture.Picture(
        battle.drawn(GROUND), order, cards, attack="attack", move="move", turn=turn
    )


def reach(battle: Battle, unit: Unit) -> picture.Reach:
    """A MAP attack that would catch an ally has to be typed."""

    def weapons_on(there: Unit, foe: Unit) -> list[str]:
        return [weapon for weapon, allies in shots_at(battle, there, foe) if not allies]

    return reach_on_a_grid(battle, unit, unit.mobility, Move, weapons_on)


def _card(battle: Battle, unit: Unit) -> picture.Card:
    figures = {"HP": unit.hp, "EN": unit.en, "SP": unit.sp, "Pilot HP": unit.pilot_hp}
    tags = [f"morale {unit.morale}", *(name.title() for name in unit.spirits)]
    if unit.transformed:
        tags.append(f"{unit.vehicle} form")
    tags += (f"{w.name} {w.ammo - w.fired}/{w.ammo}" for w in unit.weapons if w.ammo)
    return picture.Card(
        f"{battle.where(unit)} ({battle.terrain(unit)}), Move {unit.mobility}",
        gauges=[picture.Gauge(name, n, unit.stats[name.lower()]) for name, n in figures.items()],
        tags=tags,
    )
