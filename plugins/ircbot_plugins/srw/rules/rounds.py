"""A round: initiative, and the upkeep that opens each turn."""

from ircbot.engine import (
    InitiativeRolled,
    Roll,
    Step,
    join_order,
    open_turn,
    with_extra_turns,
)
from ircbot_plugins.srw.rules.state import Battle, Play, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES


def begin_round(play: Play) -> None:
    def initiative(unit: Unit) -> Roll:
        terms = {"rt": unit.rt, "reflexes": unit.stats["reflexes"]}
        return play.roll(unit, "initiative", play.dice_for(unit, "initiative").plain(20), terms)

    battle = play.fight
    if len(battle.order) < len(battle.units):
        rolls = join_order(battle.order, battle.standing(), initiative, lambda unit: unit.rt)
        play.emit(InitiativeRolled(rolls))
    order = [battle.units[unit_id] for unit_id, _ in battle.order]
    turns = with_extra_turns(order, lambda unit: unit.actions)
    play.then(*[Upkeep(unit.id) for unit in turns])


class Upkeep(Step[Battle], tag="upkeep"):
    unit: int

    def run(self, play: Play) -> None:
        for other in play.fight.units:
            other.dispel("bullseye")
        unit = play.fight.units[self.unit]
        if unit.out:
            return
        unit.en = min(unit.stats["en"], unit.en + TABLES.en_a_turn)
        if "nano-sew" in unit.traits:
            unit.heal(HOUSE["nano_sew_percent"])
        unit.dispel("focus", "wall")
        unit.has_transformed = unit.has_transferred = False
        open_turn(play, unit)
