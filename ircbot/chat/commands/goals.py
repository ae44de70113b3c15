"""`!goal`, which gives any fight a way to be won or lost."""

from typing import Any

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Fight, Misuse, Refusal
from ircbot.engine.kernel import mission_rules
from ircbot.engine.kernel.conditions import FORMS, Condition
from ircbot.engine.kernel.fight import ALLIES, MissionState
from ircbot.engine.missions.building import MAX_GOALS, condition_in
from ircbot.table.fights.goal_status import goal_status


@command(
    "goal [win CONDITION | lose CONDITION | clear]",
    group="Missions",
    example="win round 5",
    aliases=("goals",),
    sets_up=True,
)
def goal(call: Call, args: Arguments) -> None:
    """Shows the fight's goals. The GM adds one, for the side that was named first: round N, NAME
    out, 2 NAME out, NAME hurt, NAME reaches PLACE, NAME escapes, or hold PLACE for N rounds. NAME
    can be "any player" or "all players"."""
    live = call.table.fight
    fight, changes = live.state, bool(args)
    if changes:
        call.require_gm("set goals")
        _change(call, fight, args)
    sentences = goal_status(live.game, fight) or ["The last side that stands has won."]
    if changes:
        call.table.announce(f"{call.speaker.nick} sets the goals.", *sentences)
    else:
        call.reply(*sentences)


def _change(call: Call, fight: Fight[Any], args: Arguments) -> None:
    state = fight.mission_state or _first_goals(call, fight)
    if args.accept("clear", "none"):
        state.win, state.lose = [], []
        fight.mission_state = state if state.name else None
        return
    if not (way := args.accept("win", "lose")) or not args:
        raise Misuse(f"Say win or lose, and then {FORMS}.")
    goals, condition = state.win if way == "win" else state.lose, _read(call, fight, args.rest())
    if str(condition) in map(str, goals):
        raise Refusal("That is a goal already.")
    if len(goals) >= MAX_GOALS:
        raise Refusal(f"A fight has at most {MAX_GOALS} ways to {way}. See !goal clear.")
    goals.append(condition)
    fight.mission_state = state
    mission_rules.settle_exits(call.require_game(), fight)


def _first_goals(call: Call, fight: Fight[Any]) -> MissionState[Any]:
    """Where nobody has a seat on the first side, all of it counts as the players."""
    ours = [unit for unit in fight.units if unit.side == ALLIES]
    unseated = [unit.id for unit in ours if not call.campaign.seat(unit.name).person]
    return MissionState(allies=unseated if len(unseated) < len(ours) else [])


def _read(call: Call, fight: Fight[Any], text: str) -> Condition:
    names = (unit.sheet if unit.copy else unit.name for unit in fight.units)
    copies = (unit.name for unit in fight.units if unit.copy)
    waiting = {unit.sheet for unit in mission_rules.waiting_units(fight)}
    condition = condition_in(call.require_game(), fight, text, [*names, *copies], waiting)
    condition.of_force = condition.who in waiting
    return condition
