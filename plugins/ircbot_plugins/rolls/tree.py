"""What dice notation is read into."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

#: `kh`, `kl`, `dh` or `dl`, and how many.
Selection = tuple[str, int]


class Test(NamedTuple):
    comparison: str
    number: int

    def passes(self, value: int) -> bool:
        if value == self.number:
            return "=" in self.comparison
        return ("<" if value < self.number else ">") in self.comparison


@dataclass(frozen=True)
class Pool:
    """`NdM` with its modifiers."""

    count: int
    sides: int
    #: Fate dice show -1, 0 or +1.
    fate: bool = False
    #: A face that passes adds another die: to the pool, or to itself if it compounds.
    explodes: Test | None = None
    compounds: bool = False
    open_ended: bool = False
    reroll: Test | None = None
    rerolls_until: bool = False
    #: The least and the most that one die counts for.
    least: int | None = None
    most: int | None = None
    selection: Selection | None = None
    success: Test | None = None
    failure: Test | None = None

    @cached_property
    def is_plain(self) -> bool:
        return self == Pool(self.count, self.sides)

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    def bounded(self, value: int) -> int:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        value = self.bounded(value)
        if not self.success:
            return value
        return self.success.passes(value) - bool(self.failure and self.failure.passes(value))


@dataclass(frozen=True)
class Negation:
    operand: "Node"


@dataclass(frozen=True)
class Brackets:
    inner: "Node"


@dataclass(frozen=True)
class Group:
    """`{d8, d6+1}kh1`: the sum of those totals that are kept."""

    members: tuple["Node", ...]
    selection: Selection | None


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Node"
    right: "Node"


Node = int | Pool | Negation | Brackets | Group | Operation


class Goal(NamedTuple):
    """What the total is compared with."""

    #: A sign such as `>=`, or `vs`.
    comparison: str
    tree: Node

    @property
    def has_dice(self) -> bool:
        return any(pools_in(self.tree))

    @property
    def to_succeed(self) -> str:
        """The comparison. After `vs`, a tie succeeds against a number, and not against dice."""
        if self.comparison != "vs":
            return self.comparison
        return ">" if self.has_dice else ">="


class Expression(NamedTuple):
    tree: Node
    goal: Goal | None
    repeats: int
    #: As it was understood, without the repeat count.
    text: str
    #: What follows it.
    rest: str
    #: In one of its repeats.
    dice: int
    #: Where its goal starts in the typed text, or else where its notation ends.
    goal_at: int
    #: How it was read, where other rollers would read it otherwise.
    notes: tuple[str, ...] = ()


def pools_in(node: Node) -> Iterator[Pool]:
    match node:
        case Pool():
            yield node
        case Negation(inner) | Brackets(inner):
            yield from pools_in(inner)
        case Group(members):
            yield from (pool for member in members for pool in pools_in(member))
        case Operation(_, left, right):
            yield from (*pools_in(left), *pools_in(right))


def kept_range(selection: Selection | None, count: int) -> range:
    """Which of `count` things are kept, by their places from lowest to highest."""
    how, number = selection or ("kh", count)
    number = min(number, count)
    return {
        "kh": range(count - number, count),
        "kl": range(number),
        "dh": range(count - number),
        "dl": range(number, count),
    }[how]
