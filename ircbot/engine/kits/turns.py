"""For games in which units act one at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ircbot.engine.kernel.dice import ScriptedDice
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.orders import Order
from ircbot.engine.kernel.play import Event, F, Play, Question, Step
from ircbot.engine.kernel.rolls import Roll, initiative_order
from ircbot.engine.kits.naming import as_called
from ircbot.engine.parsing.names import N, by_name, find_pair, which
from ircbot.engine.refusal import Refusal
from ircbot.text import fold, series

TURN_IS_OVER = "That turn is over. Give the next one a line of its own."


class CannotAttack(Refusal):
    """The order was understood, and the rules forbid it."""


class TurnUnit(Unit, kw_only=True):
    #: What it has used of its present turn. Its turn is over once it is `done`.
    moved: bool = False
    done: bool = False
    last_target: str = ""
    last_weapon: str = ""

    def check_may_order(self, fight: Fight[Any]) -> None:
        super().check_may_order(fight)
        for step in fight.agenda:
            if isinstance(step, TakeTurn):
                if step.unit != self.id:
                    raise Refusal(f"It is not {self.name}'s turn.")
                break
        if self.done:
            raise Refusal(TURN_IS_OVER)


T = TypeVar("T", bound=TurnUnit)


class InitiativeRolled(Event):
    #: Highest first.
    rolls: list[Roll]

    def sentence(self) -> str:
        return f"Initiative: {initiative_order(self.rolls)}." if self.rolls else ""


class TakeTurn(Step[Any], tag="take turn"):
    """Waits for a unit's orders until one of them marks it `done`."""

    unit: int

    def question(self, fight: Fight[TurnUnit]) -> Question | None:
        unit = fight.units[self.unit]
        return None if unit.done or unit.out else Question(unit.id, "turn")


class EndTurn(Order[Any, Any], frozen=True, tag="end turn"):
    def apply(self, play: Play[Any], unit: TurnUnit) -> None:
        unit.done = True


def open_turn(play: Play[Any], unit: TurnUnit) -> None:
    unit.moved = unit.done = False
    unit.spots_unit = None
    play.then(TakeTurn(unit.id))


class OpenTurn(Step[Any], tag="open turn"):
    unit: int

    def run(self, play: Play[Any]) -> None:
        open_turn(play, play.fight.units[self.unit])


def take_turns(play: Play[Any]) -> None:
    """The simplest `begin_round`: each unit has a turn, in the order that they were listed."""
    play.then(*(OpenTurn(unit.id) for unit in play.fight.standing()))


def with_extra_turns(order: Sequence[T], actions: Callable[[T], int]) -> list[T]:
    """A unit that acts more than once has its turns spread evenly through the round."""
    if max(map(actions, order), default=1) == 1:
        return list(order)
    turns = (
        ((place + turn * len(order) / actions(unit)) % len(order), turn, place)
        for place, unit in enumerate(order)
        for turn in range(actions(unit))
    )
    return [order[place] for _, _, place in sorted(turns)]


def round_of_turns(
    fight: Fight[Any], order: Sequence[int], opening: type[Step[Any]]
) -> tuple[list[int], int]:
    """For a `Picture`: each turn of this round, and the place of the one that is on.

    `order` has each unit's id once, and `opening` is the step that opens a turn.
    """
    steps: list[Any] = [step for step in fight.agenda if isinstance(step, (opening, TakeTurn))]
    to_come, units = [step.unit for step in steps], [fight.units[unit_id] for unit_id in order]
    turns = [unit.id for unit in with_extra_turns(units, lambda unit: unit.actions)]
    if turns[len(turns) - len(to_come) :] != to_come:  # A second phase has begun in this round.
        slower = with_extra_turns(units, lambda unit: max(1, unit.actions - unit.in_second_phase))
        turns = [unit.id for unit in slower]
    taken = turns[: max(0, len(turns) - len(to_come))]
    return [*taken, *to_come], len(taken)


def suppose_turn(opening: Callable[[int], Step[Any]], fight: Fight[Any], unit: TurnUnit) -> None:
    """For a `Forecaster`: it is the unit's turn, its next one unless that is so already.

    `opening` makes the step that opens a unit's turn, which must roll no dice.
    """
    if unit.done or fight.agenda[:1] != [TakeTurn(unit.id)]:
        opening(unit.id).run(Play(fight, ScriptedDice([])))
    fight.agenda = [TakeTurn(unit.id)]


def queue_action(play: Play[Any], step: Step[Any]) -> None:
    """Has a step run before the open turn goes on, and after those ordered earlier in the line."""
    agenda = play.fight.agenda
    agenda.insert([type(other) for other in agenda].index(TakeTurn), step)


def check_may_move(unit: TurnUnit) -> None:
    if unit.moved:
        raise Refusal(f"{unit.name} has used this turn's move. Now !attack or !pass.")


def whereabouts(fight: F, unit: T, look: Callable[[F, T], str]) -> str:
    """How a unit's status opens. Between fights it stands nowhere."""
    if unit.out:
        return f"{unit.name} is out ({unit.out})."
    return look(fight, unit) if fight.round else f"{unit.name}:"


def join_order(
    order: list[tuple[int, int]],
    units: Sequence[T],
    roll: Callable[[T], Roll],
    tiebreak: Callable[[T], int],
) -> list[Roll]:
    """Rolls initiative, once for the fight, for units not yet in `order`: ids with their totals."""
    known = {unit_id for unit_id, _ in order}
    if not (newcomers := [unit for unit in units if unit.id not in known]):
        return []
    rolled = roll_off(newcomers, roll, tiebreak)
    order += ((unit.id, first.total) for unit, first in rolled)
    order.sort(key=lambda entry: -entry[1])
    return [first for _, first in rolled]


def roll_off(
    units: Sequence[T], roll: Callable[[T], Roll], tiebreak: Callable[[T], int] = lambda unit: 0
) -> list[tuple[T, Roll]]:
    """The units with their rolls, highest first. Those that tie in all else roll again."""
    rolled = [(unit, roll(unit)) for unit in units]
    order: list[tuple[T, Roll]] = []
    for rank in sorted({(first.total, tiebreak(unit)) for unit, first in rolled}, reverse=True):
        tied = {u.id: (u, first) for u, first in rolled if (first.total, tiebreak(u)) == rank}
        contenders = [unit for unit, _ in tied.values()]
        if len(tied) > 1:
            contenders = [unit for unit, _ in roll_off(contenders, roll)]
        order += (tied[unit.id] for unit in contenders)
    return order


def read_attack(
    text: str,
    unit: T,
    foes: Iterable[T],
    weapons: Iterable[N],
    obstacle: Callable[[T, N], str],
    last_resort: str = "",
) -> tuple[T, N]:
    """The target and weapon that an order means. `obstacle` says why a pair is illegal, or "".

    What the order leaves out is the only one possible, or else the last one used. A weapon
    that is a `last_resort` must be named, unless there is no other.
    """
    foes, weapons = list(foes), list(weapons)
    if not foes:
        raise CannotAttack("No foe is in sight.")
    if not weapons:
        raise Refusal(f"{unit.name} has no weapon.")
    names = " ".join(one.name for one in (*foes, *weapons))
    if last_resort in fold(text).split() and last_resort not in fold(names):
        raise CannotAttack(f"{unit.name} can {last_resort} only with no weapon to use.")
    likeliest = sorted(
        foes,
        key=lambda foe: (all(obstacle(foe, one) for one in weapons), foe.name != unit.last_target),
    )
    foe, weapon = find_pair(text, (as_called(text, likeliest), "foe"), (by_name(weapons), "weapon"))
    pairs = [(target, option) for target in foes for option in weapons]
    meant = [weapon] if weapon else [one for one in weapons if one.name != last_resort] or weapons
    named = [(target, option) for target in ([foe] if foe else foes) for option in meant]
    legal = [pair for pair in named if not obstacle(*pair)]
    if not legal:
        reasons = list(dict.fromkeys(obstacle(*pair) for pair in named))[:2]
        raise CannotAttack(
            " ".join([*reasons, _alternatives([p for p in pairs if not obstacle(*p)])])
        )
    legal = [pair for pair in legal if pair[0].name == unit.last_target] or legal
    legal = [pair for pair in legal if pair[1].name == unit.last_weapon] or legal
    for what, choices in zip(("foe", "weapon"), zip(*legal, strict=True), strict=True):
        if len(different := by_name(choices)) > 1:
            raise Refusal(which(what, different, f"attack {legal[0][0].name} {legal[0][1].name}"))
    return legal[0]


def _alternatives(legal: Sequence[tuple[Unit, N]]) -> str:
    weapons: dict[str, list[str]] = {}
    for target, weapon in legal:
        weapons.setdefault(target.name, []).append(weapon.name)
    listed = [f"{target} ({', '.join(names)})" for target, names in weapons.items()]
    if not listed:
        return "Nobody can be attacked from there: put pass in place of the attack."
    return f"You can attack {series(listed, 'or', most=6)}."
