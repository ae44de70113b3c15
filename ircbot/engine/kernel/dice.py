"""The only source of chance. Rules are handed their dice and never make their own."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from ircbot.engine.refusal import Refusal


class OutOfDice(Refusal):
    """A script of dice does not have the one that is needed."""


class Throw(NamedTuple):
    """The faces of one whole roll, and what they come to."""

    faces: tuple[int, ...]
    value: int


class Dice(ABC):
    def __init__(self) -> None:
        #: The sides and face of each die since `keep` or `take_back`.
        self.thrown: list[tuple[int, int]] = []

    @abstractmethod
    def _face(self, sides: int) -> int: ...

    def die(self, sides: int) -> int:
        face = self._face(sides)
        self.thrown.append((sides, face))
        return face

    def plain(self, sides: int) -> Throw:
        face = self.die(sides)
        return Throw((face,), face)

    def open_ended(self, sides: int) -> Throw:
        """A die whose highest face adds the next die, and whose 1 subtracts it."""
        return self._chained(self.die(sides), sides)

    def _chained(self, first: int, sides: int) -> Throw:
        faces, value = [first], first
        while faces[-1] in (1, sides):
            sign = -1 if faces[-1] == 1 else 1
            faces.append(self.die(sides))
            value += sign * faces[-1]
        return Throw(tuple(faces), value)

    def pool(self, count: int, sides: int, target: int) -> Throw:
        """Dice that each succeed on the target or more. The value is the successes."""
        faces = tuple([self.die(sides) for _ in range(count)])
        return Throw(faces, sum([face >= target for face in faces]))

    def for_purpose(self, round_: int, unit: int | None, what: str, against: int | None) -> "Dice":
        """The dice for one roll. Most sources do not care what it is for."""
        return self

    def keep(self) -> None:
        """The command stands, so its dice are spent."""
        self.thrown = []

    def take_back(self) -> None:
        """The command was refused, and nobody saw its dice."""
        self.thrown = []


class RandomDice(Dice):
    """Dice from the system's entropy, or repeatable ones from a seed."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__()
        self._bits = (random.SystemRandom() if seed is None else random.Random(seed)).getrandbits

    def _face(self, sides: int) -> int:
        """As `randrange` does it, in a third of the time."""
        width = sides.bit_length()
        while (below := self._bits(width)) >= sides:
            pass
        return below + 1


class ScriptedDice(Dice):
    """Dice that show the given faces in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self.left = list(faces)

    def _face(self, sides: int) -> int:
        if not self.left:
            raise OutOfDice("The scripted dice have run out.")
        if not 1 <= self.left[0] <= sides:
            face = self.left[0]
            raise OutOfDice(f"The next scripted die is {face}, which a d{sides} cannot show.")
        return self.left.pop(0)

    def take_back(self) -> None:
        self.left[:0] = [face for _, face in self.thrown]
        super().take_back()
