"""A beaten side leaves the field, so that a mission does not end in mopping up (house)."""

from typing import Any

from ircbot.engine.kernel import goals
from ircbot.engine.kernel.fight import ALLIES, Fight, MissionState, Unit
from ircbot.engine.kernel.play import Notice, Play

FLED = "flees"
#: A side is broken once no more than one in so many of it stand.
_BROKEN_AT = 3


class Routed(Notice):
    why: str

    def sentence(self) -> str:
        return self.why


def rout(play: Play[Any], state: MissionState[Any]) -> None:
    """Those whom a goal names fight on, and so does a side that has more to come.

    It is not for the moment at which a force arrives, or a last wave would flee as it came.
    """
    fight: Fight[Any] = play.fight
    between_rounds = not fight.agenda
    if not between_rounds and not any(unit.out and unit.is_boss for unit in fight.units):
        return
    sides: dict[int, list[Unit]] = {}
    for unit in fight.units:
        sides.setdefault(unit.side, []).append(unit)
    opponents = sum(not unit.out for unit in sides.pop(ALLIES, ()))
    for side, units in sides.items():
        free = [one for one in units if not (one.out or one.is_boss or goals.is_sought(fight, one))]
        expects_help = any(one.side == side and one.recruits for one in state.waiting)
        if why := free and not expects_help and _why_beaten(units, opponents, between_rounds):
            play.emit(Routed(why))
        else:
            free = [unit for unit in free if between_rounds and unit.is_disarmed]
        for unit in free:
            play.knock_out(unit, FLED)


def _why_beaten(side: list[Unit], opponents: int, between_rounds: bool) -> str:
    if bosses := [unit for unit in side if unit.is_boss]:
        is_leaderless = all(boss.out for boss in bosses)
        return f"Without {bosses[-1].name}, the rest lose heart." if is_leaderless else ""
    standing = sum(not unit.out for unit in side)
    is_broken = standing * _BROKEN_AT <= len(side) and standing < opponents
    return "The rest have had enough." if is_broken and between_rounds else ""
