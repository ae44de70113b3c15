"""The loop that runs a fight's steps until a person must choose."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from ircbot.engine.kernel import bosses, effects, goals, mission_rules
from ircbot.engine.kernel.conditions import LAST_ROUND
from ircbot.engine.kernel.dice import Dice
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.orders import Yield
from ircbot.engine.kernel.play import Event, Notice, Play, Question, Step
from ircbot.engine.refusal import GameFault
from ircbot.text import numbered, series

#: A fight with no person in it is a draw after this many rounds without damage.
QUIET_ROUNDS = 10


#: Far more steps and rounds than any fight runs between two questions. A faulty game would
#: otherwise hang the bot.
_MOST_WORK, _MOST_ROUNDS = 200_000, 1000


#: Called when a step is about to run. It says whether it has changed the fight.
StepHook = Callable[[Play[Any]], bool]


class RoundBegan(Event):
    round: int
    #: What the game's narrator adds to the heading.
    setting: str

    def sentence(self) -> str:
        return f"Round {self.round}, {self.setting}." if self.setting else f"Round {self.round}."


class WoreOff(Notice):
    units: list[Unit]
    label: str
    amount: int

    def sentence(self) -> str:
        names = series(numbered(unit.name for unit in self.units))
        return f"The {self.amount:+} ({self.label}) on {names} runs out."


class Unattended(Event):
    """From here on, no person plays any unit that still stands."""


class Seats(Protocol):
    """Whoever is behind the units."""

    def answer(self, play: Play[Any], question: Question) -> bool:
        """Answers the question if that takes no person, and says whether it did."""

    def attended(self, fight: Fight[Any]) -> bool:
        """Whether a person plays any unit that still stands."""


def advance(
    game: AnyGame,
    play: Play[Any],
    seats: Seats,
    on_round_end: Callable[[], None] = lambda: None,
    before_step: StepHook | None = None,
) -> Question | None:
    """Runs the fight to its end, or to a question for a person.

    `on_round_end` is called after each round that another follows.
    """
    play.timing = "automatic"
    question = _advance(game, play, seats, on_round_end, before_step)
    play.timing = "prompted"
    return question


def _advance(
    game: AnyGame,
    play: Play[Any],
    seats: Seats,
    on_round_end: Callable[[], None],
    before_step: StepHook | None,
) -> Question | None:
    fight = play.fight
    attended, first_round, work = True, fight.round, 0
    while not (fight.over or ((play.has_news or not fight.agenda) and _is_decided(game, play))):
        work += 1
        if work > _MOST_WORK or fight.round > first_round + _MOST_ROUNDS:
            raise GameFault(game.id, _endless(fight))
        steps: list[Step[Any]] = fight.agenda
        if not steps:
            if attended and not seats.attended(fight):
                attended = False
                play.emit(Unattended())
            if not attended and _going_nowhere(fight):
                finish(fight, None)
                break
            if fight.round:
                on_round_end()
            _begin_round(game, play)
        elif (question := steps[0].question(fight)) is None:
            _run_step(game, play, before_step)
        elif question.options and (forced := _forced(question)):
            fight.agenda[0].picks = forced
        else:
            play.asked = question
            if not seats.answer(play, question):
                fight.agenda[0].before_asking(play, question)
                return question
    return None


def open_question(fight: Fight[Any]) -> Question | None:
    steps: list[Step[Any]] = fight.agenda
    return steps[0].question(fight) if steps else None


def pick(play: Play[Any], question: Question, keys: Sequence[int]) -> None:
    play.fight.agenda[0].picks = list(keys)
    if play.is_recorded:
        names = {option.key: option.name for option in question.options}
        play.record(question.unit, picks=tuple((key, names.get(key, "")) for key in keys))


def finish(fight: Fight[Any], winner: int | None) -> None:
    fight.over, fight.winner, fight.agenda = True, winner, []


def answer_well(game: AnyGame, play: Play[Any], question: Question) -> None:
    fight, autopilot = play.fight, game.autopilot
    if question.options:
        pick(play, question, autopilot.best_picks(fight, question))
    else:
        unit: Unit = fight.units[question.unit]
        if unit.manner == "coward" and _has_lost_heart(game, fight, unit):
            game.obey(play, unit, Yield())
            return
        best = autopilot.best_order
        give(game, play, unit, best(fight, unit) if best else game.legal_orders(fight, unit)[0])


def give(game: AnyGame, play: Play[Any], unit: Unit, orders: Any) -> None:
    """An autopilot's order, or a list of them. Those are one line, with no step between them."""
    if not isinstance(orders, list):
        game.obey(play, unit, orders, secret=True)
        return
    timing = play.timing
    for order in orders:
        game.obey(play, unit, order, secret=True)
        play.timing = "chained"
    if timing == "automatic":
        play.timing = timing


def answer_at_random(game: AnyGame, play: Play[Any], question: Question, whim: Dice) -> None:
    """Any legal answer. The whim has dice of its own, so that the fight's stay in step."""
    fight = play.fight
    if question.options:
        pick(play, question, [question.options[whim.die(len(question.options)) - 1].key])
    else:
        unit: Unit = fight.units[question.unit]
        orders = game.legal_orders(fight, unit)
        game.obey(play, unit, orders[whim.die(len(orders)) - 1], secret=True)


def _has_lost_heart(game: AnyGame, fight: Fight[Any], unit: Unit) -> bool:
    return goals.is_hurt(game, fight, unit) and not goals.is_sought(fight, unit)


def _begin_round(game: AnyGame, play: Play[Any]) -> None:
    fight = play.fight
    _end_timed_boosts(play)
    fight.round, play.cause, play.opening = fight.round + 1, "", True
    effects.prime_newcomers(game, play)
    if mission_rules.is_lull(game, fight):
        play.emit(RoundBegan(fight.round, ""))
        play.emit(mission_rules.Lull())
    else:
        play.emit(RoundBegan(fight.round, game.narrator.setting(fight)))
        game.begin_round(play)
    play.opening = False
    if fight.mission_state:
        bosses.wind_up(game, play)


def _end_timed_boosts(play: Play[Any]) -> None:
    ended: dict[tuple[str, int], list[Unit]] = {}
    for unit in play.fight.units:
        for boost in tuple(unit.boosts):
            if 0 < boost.last_round <= play.fight.round:
                unit.boosts.remove(boost)
                if not unit.out:
                    ended.setdefault((boost.label, boost.amount), []).append(unit)
    for (label, amount), units in ended.items():
        play.emit(WoreOff(units, label, amount))


def _run_step(game: AnyGame, play: Play[Any], before_step: StepHook | None) -> None:
    if before_step and before_step(play):
        return
    fight = play.fight
    if fight.steps_after_action is not None:
        play.action = fight.last_action_number
    fight.agenda.pop(0).run(play)
    if fight.steps_after_action is not None and len(fight.agenda) <= fight.steps_after_action:
        fight.steps_after_action = None
        play.has_news = True
        if fight.hits:
            effects.follow_hits(game, play)
    play.action = 0


def _forced(question: Question) -> list[int]:
    """The answer, where there is only one."""
    options = question.options
    if len(options) == 1:
        return [options[0].key] * min(question.picks, options[0].times)
    if len(options) <= question.picks and sum(o.times for o in options) <= question.picks:
        return [option.key for option in options for _ in range(option.times)]
    return []


def _is_decided(game: AnyGame, play: Play[Any]) -> bool:
    fight: Fight[Any] = play.fight
    play.has_news = play.is_recorded
    if fight.mission_state:
        if (winner := mission_rules.review(game, play)) is not None:
            finish(fight, winner)
        return fight.over
    side = None
    for unit in fight.units:
        if not unit.out:
            if side is not None and unit.side != side:
                return False
            side = unit.side
    finish(fight, side)
    return True


def _endless(fight: Fight[Any]) -> str:
    if not fight.agenda:
        return "Its rounds go by for ever, and nobody is asked anything."
    return f"It goes on for ever, and is at the step {type(fight.agenda[0]).__name__}."


def _going_nowhere(fight: Fight[Any]) -> bool:
    """A goal can be reached with no damage done."""
    is_quiet = not fight.mission_state and fight.round - fight.last_damage_round >= QUIET_ROUNDS
    return is_quiet or fight.round >= LAST_ROUND
