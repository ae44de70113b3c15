"""Rolls a parsed expression, and shows every face that fits."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ircbot.engine import Dice, Refusal, show_faces
from ircbot_plugins.rolls.notation import MAX_DICE, Brackets, Negation, Node, Operation, Pool

#: Rerolls and explosions come on top of the dice that were asked for.
MAX_THROWS = 3 * MAX_DICE

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class NoTotal(Exception):
    """The dice fell so that there is none. It is no refusal, which could hide a bad roll."""


@dataclass
class _Die:
    value: int
    shown: str
    kept: bool = True


def kept_range(pool: Pool, count: int) -> range:
    """Which of `count` dice are kept, by their places from lowest to highest."""
    how, number = pool.selection or ("kh", count)
    number = min(number, count)
    return {
        "kh": range(count - number, count),
        "kl": range(number),
        "dh": range(count - number),
        "dl": range(number, count),
    }[how]


def check_divisors(node: Node) -> int | None:
    """Refuses a division by zero that no die has a part in. Returns the value, if it is fixed."""
    match node:
        case Pool():
            return None
        case Negation():
            value = check_divisors(node.operand)
            return None if value is None else -value
        case Brackets():
            return check_divisors(node.inner)
        case Operation():
            left, right = check_divisors(node.left), check_divisors(node.right)
            if node.operator == "/" and right == 0:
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
            case Operation():
                (left, first), (right, second) = self.roll(node.left), self.roll(node.right)
                if node.operator == "/" and right == 0:
                    raise NoTotal("divides by zero")
                return OPERATORS[node.operator](left, right), f"{first}{node.operator}{second}"
        return node, str(node)

    def _pool(self, pool: Pool) -> tuple[int, str]:
        if pool.is_plain:  # Most are, and need no record of each die.
            faces = [self._dice.die(pool.sides) for _ in range(pool.count)]
            return sum(faces), show_faces(faces)
        dice = [die for _ in range(pool.count) for die in self._chain(pool)]
        if pool.selection:
            kept = kept_range(pool, len(dice))
            for place, die in enumerate(sorted(dice, key=lambda die: die.value)):
                die.kept = place in kept
        values = [die.value for die in dice if die.kept]
        total = sum(map(pool.success.passes, values)) if pool.success else sum(values)
        return total, f"[{','.join(die.shown if die.kept else f'({die.shown})' for die in dice)}]"

    def _chain(self, pool: Pool) -> Iterator[_Die]:
        """One die, and those that it explodes into."""
        die = self._die(pool)
        if pool.reroll and pool.reroll.passes(die.value):
            second = self._die(pool)
            die = _Die(second.value, f"{die.shown}→{second.shown}")
        while pool.explodes and die.value == pool.sides:
            yield _Die(die.value, f"{die.shown}!")
            die = self._die(pool)
        yield die

    def _die(self, pool: Pool) -> _Die:
        if len(self._dice.thrown) >= self._limit:
            raise NoTotal(f"exploded past the limit of {MAX_THROWS} dice")
        if pool.open_ended:
            faces, value = self._dice.open_ended(pool.sides)
            shown = ",".join(map(str, faces))
            return _Die(value, f"{{{shown}}}" if pool.count > 1 and len(faces) > 1 else shown)
        face = self._dice.die(pool.sides)
        return _Die(face - 2, "-0+"[face - 1]) if pool.fate else _Die(face, str(face))
