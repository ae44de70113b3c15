"""Rolls a parsed expression, and shows every face that fits."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from ircbot.engine import Dice, Refusal, show_faces
from ircbot_plugins.rolls.notation import MAX_DICE, SHOWN_AS
from ircbot_plugins.rolls.tree import (
    Brackets,
    Group,
    Negation,
    Node,
    Operation,
    Pool,
    Selection,
    kept_range,
)

#: Rerolls and explosions come on top of the dice that were asked for.
MAX_THROWS = 3 * MAX_DICE

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}
DIVIDING = ("/", "%")


class NoTotal(Exception):
    """The dice fell so that there is none. It is no refusal, which could hide a bad roll."""


@dataclass
class _Result:
    """Of one die, or of one roll in a group."""

    value: int
    shown: str
    kept: bool = True


def check_divisors(node: Node) -> int | None:
    """Refuses a division by zero that no die has a part in. Returns the value, if it is fixed."""
    match node:
        case Pool():
            return None
        case Group():
            for member in node.members:
                check_divisors(member)
            return None
        case Negation():
            value = check_divisors(node.operand)
            return None if value is None else -value
        case Brackets():
            return check_divisors(node.inner)
        case Operation():
            left, right = check_divisors(node.left), check_divisors(node.right)
            if node.operator in DIVIDING and right == 0:
                raise Refusal("That divides by zero.")
            return None if left is None or right is None else OPERATORS[node.operator](left, right)
    return node


class Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._limit = len(dice.thrown) + MAX_THROWS

    def roll(self, node: Node) -> tuple[int, str]:
        """The total, and the expression with faces in place of its dice."""
        match node:
            case Pool():
                return self._pool(node)
            case Negation():
                total, shown = self.roll(node.operand)
                return -total, f"-{shown}"
            case Brackets():
                total, shown = self.roll(node.inner)
                return total, f"({shown})"
            case Group():
                results = [_Result(*self.roll(member)) for member in node.members]
                values, shown = _selected(results, node.selection)
                return sum(values), f"{{{shown}}}"
            case Operation():
                (left, first), (right, second) = self.roll(node.left), self.roll(node.right)
                if node.operator in DIVIDING and right == 0:
                    raise NoTotal("divides by zero")
                sign = SHOWN_AS.get(node.operator, node.operator)
                return OPERATORS[node.operator](left, right), f"{first}{sign}{second}"
        return node, str(node)

    def _pool(self, pool: Pool) -> tuple[int, str]:
        if pool.is_plain:  # Most are, and need no record of each die.
            faces = [self._dice.die(pool.sides) for _ in range(pool.count)]
            return sum(faces), show_faces(faces)
        dice = [_bounded(pool, die) for _ in range(pool.count) for die in self._chain(pool)]
        values, shown = _selected(dice, pool.selection)
        counted = "successes less failures in " if pool.failure else "successes in "
        return sum(map(pool.score, values)), f"{counted if pool.success else ''}[{shown}]"

    def _chain(self, pool: Pool) -> list[_Result]:
        """One die, and those that it explodes into."""
        chain = [self._rerolled(pool)]
        while pool.explodes and pool.explodes.passes(chain[-1].value):
            chain[-1].shown += "!"
            chain.append(self._die(pool))
        if pool.compounds:
            return [_Result(sum(die.value for die in chain), "+".join(die.shown for die in chain))]
        return chain

    def _rerolled(self, pool: Pool) -> _Result:
        die, may_reroll = self._die(pool), True
        while may_reroll and pool.reroll and pool.reroll.passes(die.value):
            again, may_reroll = self._die(pool), pool.rerolls_until
            die = _Result(again.value, f"{die.shown}→{again.shown}")
        return die

    def _die(self, pool: Pool) -> _Result:
        if len(self._dice.thrown) >= self._limit:
            raise NoTotal(f"exploded past the limit of {MAX_THROWS} dice")
        if pool.open_ended:
            faces, value = self._dice.open_ended(pool.sides)
            shown = ",".join(map(str, faces))
            return _Result(value, f"{{{shown}}}" if pool.count > 1 and len(faces) > 1 else shown)
        face = self._dice.die(pool.sides)
        return _Result(face - 2, "-0+"[face - 1]) if pool.fate else _Result(face, str(face))


def _bounded(pool: Pool, die: _Result) -> _Result:
    value = pool.bounded(die.value)
    return die if value == die.value else _Result(value, f"{die.shown} as {value}")


def _selected(results: list[_Result], selection: Selection | None) -> tuple[list[int], str]:
    """The values that are kept; and all as they are shown, with the others in brackets."""
    kept = kept_range(selection, len(results))
    for place, one in enumerate(sorted(results, key=lambda one: one.value)):
        one.kept = place in kept
    shown = ",".join(one.shown if one.kept else f"({one.shown})" for one in results)
    return [one.value for one in results if one.kept], shown
