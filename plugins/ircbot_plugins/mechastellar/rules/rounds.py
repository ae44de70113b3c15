"""A round: the sides roll off, and take turns with one unit each."""

from functools import partial
from itertools import zip_longest

from ircbot.engine import Event, Roll, Step, open_turn, roll_off, with_extra_turns
from ircbot_plugins.mechastellar.rules.state import Battle, Play, Unit


class OrderSet(Event):
    order: list[Unit]


def begin_round(play: Play) -> None:
    sides: dict[int, list[Unit]] = {}
    for unit in play.fight.standing():
        sides.setdefault(unit.side, []).append(unit)
    leaders = [side[0] for side in sides.values()]
    ranked = roll_off(leaders, partial(_roll_initiative, play))
    in_step = zip_longest(*(sides[leader.side] for leader, _ in ranked))
    order = [unit for rank in in_step for unit in rank if unit]
    play.fight.order = [unit.id for unit in order]
    turns = with_extra_turns(order, lambda unit: unit.actions)
    play.emit(OrderSet(turns))
    play.then(*(Activate(unit.id) for unit in turns))


class Activate(Step[Battle], tag="activate"):
    unit: int

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        unit.aiming = False
        open_turn(play, unit)


def _roll_initiative(play: Play, unit: Unit) -> Roll:
    return play.roll(unit, "initiative", play.dice_for(unit, "initiative").plain(10), {})
