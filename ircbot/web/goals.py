"""A fight's goals, each with how far it has got."""

from typing import Any, NamedTuple

from ircbot.engine import Fight
from ircbot.engine.kernel.conditions import Condition
from ircbot.engine.kernel.fight import ALLIES
from ircbot.engine.kernel.game import AnyGame
from ircbot.table.fights.goal_status import Standing, in_force, spares_a_foe, standing
from ircbot.web.fields.marks import Goal


class Goals(NamedTuple):
    #: The mission's name, or "".
    mission: str
    win: list[Standing]
    lose: list[Standing]
    in_force: list[str]


def goals_of(game: AnyGame, fight: Fight[Any]) -> Goals | None:
    if not (state := fight.mission_state):
        return None
    win, lose = ([standing(game, fight, one) for one in way] for way in (state.win, state.lose))
    if not spares_a_foe(fight):
        win.append(_every_foe_out(fight))
    by_the_gm = [standing(game, fight, Condition("gm"))]
    return Goals(state.name, win or by_the_gm, lose, in_force(fight))


def goal_places(fight: Fight[Any]) -> list[Goal]:
    state = fight.mission_state
    ways = {"win": state.win, "lose": state.lose} if state else {}
    return [Goal(one.place, outcome) for outcome, way in ways.items() for one in way if one.place]


def _every_foe_out(fight: Fight[Any]) -> Standing:
    """Of those seen so far, since forces that are yet to come are a secret."""
    foes = [unit for unit in fight.units if unit.side != ALLIES]
    out = sum(bool(unit.out) for unit in foes)
    return Standing("every foe out", f"{len(foes) - out} standing", out, len(foes))
