"""Starting a mission, sizing it first, and giving any fight goals."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from ircbot.campaign.missions import usual_difficulty
from ircbot.engine import Fight, Refusal, Sheet, by_name, find
from ircbot.engine.kernel import mission_rules
from ircbot.engine.kernel.fight import ALLIES, MissionState
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.muster import Entrant
from ircbot.engine.missions import building, feasibility, sizes
from ircbot.simulation.sizing import THOROUGH, Care, Sizing
from ircbot.table.actor import Actor, Who
from ircbot.table.facts import Audience, Fact, Facts
from ircbot.table.fights import lifecycle, missions
from ircbot.table.fights.goal_status import goal_status
from ircbot.table.fights.sizing import on_workers, size_for, usual_care
from ircbot.table.jobs import Job
from ircbot.table.operation import Operation, operation
from ircbot.table.operations import offers

if TYPE_CHECKING:
    from ircbot.simulation.workers import Sampler


T = TypeVar("T")


@operation(Who.GM, "start a mission")
def start(actor: Actor, mission: Mission, difficulty: str = "") -> Facts:
    """The GM starts one for all who have a seat. It is sized to them by simulation, unless you say
    written. To write one, see !what force."""
    lifecycle.check_no_fight(actor.table)
    table, season = actor.table, actor.campaign.season_on
    if season and (offer := season.offer_of(table.sheets.unfiltered.id_of(mission))):
        _staged(actor, mission)  # It refuses, in private, one that no longer fits.
        yield from offers.launch(table, offer, mission, table.sheets.party(), difficulty)
        return
    fight = on_paper(actor, mission, seated_party(actor))
    care = THOROUGH if difficulty else usual_care(actor.campaign)
    if (
        difficulty := difficulty or usual_difficulty(mission, actor.campaign.easing)
    ) == sizes.WRITTEN:
        _begin(actor, mission)
        return
    then = partial(_start_sized, mission.name, msgspec.json.encode(fight))
    size_later(actor, fight, difficulty, then, care)
    yield Fact("sizing", party=[unit.name for unit in fight.units])


@operation(Who.GM, "start a mission")
def _start_sized(actor: Actor, name: str, sized_for: bytes, sized: Sizing) -> None:
    lifecycle.check_no_fight(actor.table)
    now = actor.table.sheets.unfiltered.get(Mission, name)
    if not now or sized_for != msgspec.json.encode(on_paper(actor, now, seated_party(actor))):
        raise Refusal("The party or the mission changed while it was sized. Start it again.")
    _begin(actor, now, sized)


@operation(Who.GM, "change a mission", private=True)
def send(actor: Actor, foe: str = "") -> None:
    live = actor.table.fight
    waiting = live.state.mission_state.waiting if live.state.mission_state else []
    in_turn = sorted(waiting, key=lambda arrival: arrival.when.kind != "gm")
    if foe:
        named = {one.unit.sheet: force for force in reversed(in_turn) for one in force.recruits}
        arrival = find(foe, named, "waiting unit")
    elif in_turn and in_turn[0].when.kind == "gm":
        arrival = in_turn[0]
    else:
        raise Refusal("No force waits for your word. To bring another early, name a unit of it.")
    mission_rules.arrive(live.game, live.play, [arrival])


@operation(looks=True)
def show_goals(actor: Actor) -> Facts:
    """Shows the fight's goals."""
    yield _goals(actor, "asker")


@operation(Who.GM, "set goals")
def add_goal(actor: Actor, condition: str, win: bool = False) -> Facts:
    """The GM adds one, for the side that was named first: round N, NAME out, 2 NAME out, NAME hurt,
    NAME reaches PLACE, NAME escapes, or hold PLACE for N rounds. NAME can be "any player" or "all
    players"."""
    game, fight = actor.require_game(), actor.table.fight.state
    state = fight.mission_state or _first_goals(actor, fight)
    names = [
        *(unit.sheet if unit.copy else unit.name for unit in fight.units),
        *by_name(fight.units),
    ]
    waiting = {unit.sheet for unit in mission_rules.waiting_units(fight)}
    goal = building.condition_in(game, fight, condition, names, waiting)
    goal.of_force, goals = goal.who in waiting, state.win if win else state.lose
    if str(goal) in map(str, goals):
        raise Refusal("That is a goal already.")
    if len(goals) >= building.MAX_GOALS:
        way = "win" if win else "lose"
        raise Refusal(f"A fight has at most {building.MAX_GOALS} ways to {way}. See !goal clear.")
    goals.append(goal)
    fight.mission_state = state
    mission_rules.settle_exits(game, fight)
    feasibility.check_conditions(game, fight, goal)
    yield Fact("goals_set", goals=_goals(actor, "table"))


@operation(Who.GM, "set goals")
def clear_goals(actor: Actor) -> Facts:
    fight = actor.table.fight.state
    if state := fight.mission_state:
        state.win, state.lose = [], []
        fight.mission_state = state if state.name else None
    yield Fact("goals_set", goals=_goals(actor, "table"))


def seated_party(actor: Actor) -> list[Entrant]:
    return [Entrant(sheet, 0) for sheet in actor.table.sheets.party()]


def on_paper(actor: Actor, mission: Mission, party: list[Entrant]) -> Fight[Any]:
    return missions.on_paper(actor.table, _staged(actor, mission), party)


def size_later(
    actor: Actor,
    fight: Fight[Any],
    difficulty: str,
    then: Callable[[Sizing], Operation],
    care: Care = THOROUGH,
) -> None:
    work = partial(size_for, actor.table.services, actor.require_game(), fight, difficulty, care)
    actor.table.start_later(Job(work, then))


def simulate_later(
    actor: Actor, work: Callable[["Sampler"], T], then: Callable[[T], Operation]
) -> None:
    services, game = actor.table.services, actor.require_game()
    actor.table.start_later(Job(partial(on_workers, services, game, work), then))


def _begin(actor: Actor, mission: Mission, sized: Sizing | None = None) -> None:
    missions.begin(actor.table, mission, _staged(actor, mission), seated_party(actor), sized)


def _staged(actor: Actor, mission: Mission) -> Fight[Any]:
    try:
        return missions.staged(actor.table, mission)
    except Refusal as refusal:
        actor.see(*actor.table.sheets.unfiltered.all(Sheet))
        raise Refusal(f"{mission.name} no longer fits this table's sheets: {refusal}") from None


def _goals(actor: Actor, to: Audience) -> Fact:
    lines = goal_status(actor.require_game(), actor.table.fight.state)
    return Fact("goals" if lines else "no_goals", to, lines=lines)


def _first_goals(actor: Actor, fight: Fight[Any]) -> MissionState[Any]:
    """Where nobody has a seat on the first side, all of it counts as the players."""
    ours = [unit for unit in fight.units if unit.side == ALLIES]
    unseated = [unit.id for unit in ours if not actor.campaign.seat(unit.name).person]
    return MissionState(allies=unseated if len(unseated) < len(ours) else [])
