"""What goals and waiting forces do to a fight: arrivals, escapes and the ending."""

from collections.abc import Iterator
from typing import Any

from ircbot.engine.kernel import bosses, goals, muster
from ircbot.engine.kernel.conditions import Condition, in_words
from ircbot.engine.kernel.fight import ALLIES, Arrival, Fight, MissionState, Recruits, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Notice, Play
from ircbot.engine.kernel.rout import rout
from ircbot.engine.refusal import Refusal
from ircbot.text import plural


class Narrated(Notice):
    """A mission's own words."""

    text: str
    is_hint: bool


class Arrived(Notice):
    units: list[Unit]
    #: Where the first of them stands.
    place: str


class Held(Notice):
    place: str
    rounds: int
    needed: int

    def sentence(self) -> str:
        if not self.rounds:
            return f"The players lose their hold on {self.place}."
        return f"The players hold {self.place}: {self.rounds} of {plural(self.needed, 'round')}."


class Lull(Notice):
    def sentence(self) -> str:
        return "No foe is in sight."


def review(game: AnyGame, play: Play[Any]) -> int | None:
    """Brings in whoever is due, and returns the side that has won, if one has.

    The engine calls it before each step and each round. An action is played to its end first, so
    long as it has two sides to be played by.
    """
    fight, state = play.fight, state_of(play.fight)
    if fight.steps_after_action is not None and len({u.side for u in fight.standing()}) > 1:
        return None
    between_rounds = not fight.agenda
    if not fight.round:
        bring_first_forces(game, play)
    elif between_rounds:
        _count_holds(game, play)
    _let_escape(game, play)
    next_round = fight.round + between_rounds
    due = [one for one in state.waiting if _is_due(game, fight, one, next_round)]
    winner = _winner(game, play, next_round)
    if winner is None and fight.round:
        bosses.begin_second_phases(game, play)
    for arrival in due:  # As the fight ends nobody joins it, but a line is still said.
        if winner is None or not arrival.recruits:
            arrive(game, play, [arrival])
    if winner is not None:
        return winner
    if state.name and fight.round and not any(one.recruits for one in due):
        rout(play, state)
    return None if _foes(fight) else _with_no_foes(game, play)


def bring_first_forces(game: AnyGame, play: Play[Any]) -> None:
    first = [one for one in state_of(play.fight).waiting if one.when.kind == "start"]
    arrive(game, play, first, announced=False)
    settle_exits(game, play.fight)


def arrive(
    game: AnyGame, play: Play[Any], arrivals: list[Arrival[Any]], *, announced: bool = True
) -> None:
    """They act from the next round. Any for whom there is no room never come."""
    fight, state = play.fight, state_of(play.fight)
    state.waiting = [one for one in state.waiting if not any(one is due for due in arrivals)]
    known = entered = len(fight.units)

    def recruits() -> Iterator[tuple[Unit, str]]:
        nonlocal entered
        for one in (one for arrival in arrivals for one in arrival.recruits):
            for _ in range(one.count):
                muster.check_room(fight)
                yield muster.enlist(fight, muster.copy_of(one.unit)), one.place
                entered += 1

    try:
        muster.place_all(game, play, recruits())
    except Refusal:
        del fight.units[entered:]
    units = fight.units[known:]
    state.allies += (unit.id for unit in units if unit.side == ALLIES)
    for arrival in (arrival for arrival in arrivals if arrival.say):
        play.emit(Narrated(arrival.say, arrival.is_hint))
    if units and announced:
        play.emit(Arrived(units, game.narrator.place(fight, units[0])))


def is_lull(game: AnyGame, fight: Fight[Any]) -> bool:
    """There is no foe and nowhere to go, so rounds pass with nobody asked."""
    if not fight.mission_state or _foes(fight):
        return False
    has_places = game.ground and not game.ground.needs_foes
    return not (has_places and any(goal.place for goal in fight.mission_state.win))


def settle_exits(game: AnyGame, fight: Fight[Any]) -> None:
    for one in goals.conditions_of(state_of(fight)):
        if one.kind == "escapes" and not one.place and game.ground:
            standing = (unit for unit in goals.named(fight, one) if not unit.out)
            one.place = next((game.ground.exit(fight, unit) for unit in standing), "")


def waiting_recruits(fight: Fight[Any]) -> list[Recruits[Any]]:
    waiting = fight.mission_state.waiting if fight.mission_state else []
    return [recruits for arrival in waiting for recruits in arrival.recruits]


def waiting_units(fight: Fight[Any]) -> list[Unit]:
    """One for each kind of unit that has yet to arrive."""
    return [recruits.unit for recruits in waiting_recruits(fight)]


def still_to_come(fight: Fight[Any], goal: Condition) -> int:
    """The copies in later forces that a goal such as `Grunt out` waits for."""
    if goal.kind != "out" or goal.number:
        return 0
    return sum(one.count for one in waiting_recruits(fight) if one.unit.sheet == goal.who)


def only_foes(fight: Fight[Any]) -> set[str]:
    """The names that a goal could use and mean no ally. A mission's forces are never players."""
    foes, allies, is_mission = set[str](), set[str](), bool(state_of(fight).name)
    present = (one for one in fight.units if not (is_mission and goals.is_player(fight, one)))
    for unit in (*present, *waiting_units(fight)):
        (allies if unit.side == ALLIES else foes).update((unit.name, unit.sheet))
    return foes - allies


def state_of(fight: Fight[Any]) -> MissionState[Any]:
    assert fight.mission_state is not None
    return fight.mission_state


def _is_due(game: AnyGame, fight: Fight[Any], arrival: Arrival[Any], next_round: int) -> bool:
    """A line for when someone is hurt is most likely theirs, so it needs them to be standing."""
    when = arrival.when
    if not goals.holds(game, fight, when, next_round):
        return False
    if arrival.recruits or when.kind != "hurt":
        return True
    return any(goals.is_hurt(game, fight, one) for one in goals.named(fight, when) if not one.out)


def _foes(fight: Fight[Any]) -> list[Unit]:
    return [unit for unit in fight.standing() if unit.side != ALLIES]


def _foes_to_come(fight: Fight[Any]) -> list[Arrival[Any]]:
    waiting = (one for one in state_of(fight).waiting if one.side != ALLIES)
    return [one for one in waiting if any(recruits.count for recruits in one.recruits)]


def _with_no_foes(game: AnyGame, play: Play[Any]) -> int | None:
    """The next force comes at once, unless the players have a round to wait for or a way to go."""
    fight = play.fight
    if not (to_come := _foes_to_come(fight)):
        state_of(fight).outcome = "No foe is left."
        return ALLIES
    if not is_lull(game, fight):
        return None
    if fight.agenda:
        fight.agenda, fight.steps_after_action = [], None
        return review(game, play)
    if not any(one.when.kind == "round" for one in to_come):
        arrive(game, play, to_come[:1])
    return None


def _count_holds(game: AnyGame, play: Play[Any]) -> None:
    state = state_of(play.fight)
    for one in (one for one in goals.conditions_of(state) if one.kind == "hold"):
        before = one.rounds_held
        one.rounds_held = before + 1 if goals.is_held(game, play.fight, one.place) else 0
        if one.rounds_held != before and any(one is goal for goal in (*state.win, *state.lose)):
            play.emit(Held(one.place, one.rounds_held, one.number))


def _let_escape(game: AnyGame, play: Play[Any]) -> None:
    fight, ground = play.fight, game.ground
    settle_exits(game, fight)
    for one in goals.conditions_of(state_of(fight)):
        if one.kind == "escapes" and one.place and ground:
            for unit in goals.named(fight, one):
                if not unit.out and ground.is_at(fight, unit, one.place):
                    play.knock_out(unit, goals.ESCAPED)


def _winner(game: AnyGame, play: Play[Any], next_round: int) -> int | None:
    fight, state = play.fight, state_of(play.fight)
    party = goals.players(fight)

    def first_met(conditions: list[Condition]) -> Condition | None:
        met = (one for one in conditions if goals.holds(game, fight, one, next_round))
        return next((one for one in met if not still_to_come(fight, one)), None)

    is_gone = all(unit.out for unit in party)
    is_beaten = is_gone and not any(goals.got_away(fight, unit) for unit in party)
    if lost := first_met(state.lose):
        why = "time is up" if lost.kind == "round" else lost
        state.outcome = f"The players have lost: {why}."
    elif not is_beaten and (won := first_met(state.win)):
        state.outcome = f"The goal is met: {in_words(won)}."
        return ALLIES
    elif is_gone:
        state.outcome = "No player is left."
    else:
        return None
    return _victorious_foes(game, play)


def _victorious_foes(game: AnyGame, play: Play[Any]) -> int:
    """If no foe has been seen yet, the first are brought on to be named."""
    fight = play.fight
    if all(unit.side == ALLIES for unit in fight.units):
        arrive(game, play, _foes_to_come(fight)[:1])
    foes = _foes(fight) or [unit for unit in fight.units if unit.side != ALLIES]
    return foes[0].side if foes else ALLIES + 1
