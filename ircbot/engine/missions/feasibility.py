"""Finds the conditions of a fight that could never hold."""

from typing import Any

import msgspec

from ircbot.engine.kernel import goals, mission_rules, muster
from ircbot.engine.kernel.conditions import ALL_PLAYERS, ANY_PLAYER, Condition, loss_of_a_foe
from ircbot.engine.kernel.dice import RandomDice
from ircbot.engine.kernel.fight import ALLIES, Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Play
from ircbot.engine.refusal import Refusal


def check_conditions(game: AnyGame, fight: Fight[Any], only: Condition | None = None) -> None:
    """It brings every force that could come into a copy of the fight, and looks at that.

    In a fight that is on, `only` the new goal counts: play may have closed the way to others.
    """
    trial = Play(msgspec.json.decode(msgspec.json.encode(fight), type=game.fight), RandomDice(0))
    state = mission_rules.state_of(trial.fight)
    stand_in = None if only else _stand_in(game, trial)

    def obstacle(condition: Condition) -> str:
        return _obstacle(game, trial.fight, condition, stand_in)

    while coming := [arrival for arrival in state.waiting if not obstacle(arrival.when)]:
        mission_rules.arrive(game, trial, coming)
    triggers = [arrival.when for arrival in state.waiting]
    for condition in [only] if only else [*triggers, *state.win, *state.lose]:
        if why := obstacle(condition):
            raise Refusal(f'"{condition}" cannot happen: {why}.')
    for loss in mission_rules.state_of(fight).lose:
        # Before the party is known, only the round can be judged.
        is_judged = loss is only or loss.kind in ("start", "round")
        if is_judged and goals.holds(game, fight, loss, max(1, fight.round)):
            raise Refusal(f'"{loss}" would lose the fight before anyone could act.')
    for goal in state.win:
        if sooner := _lost_sooner(game, trial.fight, goal):
            raise Refusal(f'"{goal}" cannot win, since "{sooner}" loses first.')
    if not only:
        _check_forces(game, fight, trial.fight)


def _check_forces(game: AnyGame, staged: Fight[Any], with_all_in: Fight[Any]) -> None:
    """Each must be able to arrive, and there must be a way to beat them."""
    state, foes = mission_rules.state_of(staged), mission_rules.only_foes(staged)
    for when in (arrival.when for arrival in state.waiting if arrival.recruits):
        # A force that waits for anything else also comes once no foe is left.
        has_to_wait = when.kind == "round" or (when.kind == "out" and when.who in foes)
        if has_to_wait and (sooner := _lost_sooner(game, with_all_in, when)):
            raise Refusal(f'The force that waits for "{when}" never comes: "{sooner}" loses first.')
    if not state.win and (spared := loss_of_a_foe(state.lose, foes)):
        raise Refusal(f'It is lost on "{spared}", so it needs a "win" other than every foe out.')


def _stand_in(game: AnyGame, trial: Play[Any]) -> Unit:
    """For the party, which is not known yet."""
    unit = muster.copy_of(mission_rules.waiting_units(trial.fight)[0])
    unit.name, unit.sheet, unit.side = "a player", "", ALLIES
    game.enter(trial, muster.enlist(trial.fight, unit), "")
    return unit


def _obstacle(game: AnyGame, fight: Fight[Any], condition: Condition, stand_in: Unit | None) -> str:
    units = goals.players(fight) if condition.kind == "hold" else goals.named(fight, condition)
    if stand_in and condition.who and not (condition.of_force or condition.is_about_players):
        units = [stand_in]
    if not condition.who and condition.kind != "hold":
        return ""
    needed = 1 if condition.kind == "hold" else condition.number or 1
    if len(units) < needed:
        return f"{'too few' if units else 'no'} {condition.who} can be in the fight by then"
    if condition.kind in ("out", "hurt"):
        return ""
    able = [one for one in units if not one.out or one.out == condition.kind]
    if condition.place and (ground := game.ground):
        able = [one for one in able if one.out or ground.can_reach(fight, one, condition.place)]
    return "" if len(able) >= needed else "too few of them are standing and have a way there"


def _lost_sooner(game: AnyGame, fight: Fight[Any], goal: Condition) -> Condition | None:
    """The ways to lose are checked first. A hold is counted as the next round is about to begin."""
    soonest = {"round": goal.number, "hold": goal.number - goal.rounds_held + 1}.get(goal.kind, 1)
    fallen = goals.named(fight, goal) if goal.kind == "out" and not goal.number else []
    costs_a_player = any(goals.is_player(fight, one) for one in fallen)
    for loss in (*mission_rules.state_of(fight).lose, Condition("out", ALL_PLAYERS)):
        is_too_late = loss.kind == "round" and 1 < soonest >= loss.number
        if is_too_late or _implies(game, fight, goal, loss):
            return loss
        if costs_a_player and (loss.kind, loss.who) == ("out", ANY_PLAYER):
            return loss
    return None


def _implies(game: AnyGame, fight: Fight[Any], goal: Condition, loss: Condition) -> bool:
    """Whether they ask the same thing, and the goal asks at least as much of it."""

    def amount(condition: Condition) -> int:
        return goals.tally(game, fight, condition)[1] if condition.who else condition.number

    is_alike = (goal.kind, goal.who, goal.place) == (loss.kind, loss.who, loss.place)
    return is_alike and amount(goal) >= amount(loss)
