"""Dice filed by what they were for, so that a fight can be played again on the same ones."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from ircbot.engine.kernel.dice import Dice

#: The sides and face of each die.
Faces = list[tuple[int, int]]


class Purpose(NamedTuple):
    """Rolls with one purpose are told apart by their order. `Purpose()` is a command's own."""

    round: int = 0
    unit: int | None = None
    what: str = ""
    #: The other unit that the roll concerns, such as the attacker of one who evades.
    against: int | None = None


class FiledRoll(NamedTuple):
    purpose: Purpose
    faces: Faces


#: A roll with its faces so far, and those that it had when it was made before.
_Roll = tuple[FiledRoll, Faces]
_NO_PURPOSE = Purpose()


class FilingDice(Dice):
    """A roll that was made in `earlier` falls the same again. Any other comes from `source`."""

    def __init__(self, source: Dice, earlier: Iterable[FiledRoll] = ()) -> None:
        super().__init__()
        self.filed: list[FiledRoll] = []
        self._source = source
        self._earlier = _by_purpose(earlier)
        self._kept: dict[Purpose, deque[Faces]] = {}
        #: Dice that are thrown with no purpose are all one roll.
        self._own: _Roll | None = None

    @property
    def kept(self) -> list[FiledRoll]:
        """An amended fight's rolls that have yet to be made again. `earlier` may repeat them."""
        return [FiledRoll(why, faces) for why, rolls in self._kept.items() for faces in rolls]

    @kept.setter
    def kept(self, rolls: Iterable[FiledRoll]) -> None:
        self._kept = _by_purpose(rolls)

    def for_purpose(self, round_: int, unit: int | None, what: str, against: int | None) -> Dice:
        return _DiceOfOneRoll(self, self._begin(Purpose(round_, unit, what, against)))

    def take_filed(self) -> list[FiledRoll]:
        """Those since it was last called."""
        filed, self.filed, self._own = self.filed, [], None
        return filed

    def spend_rest(self) -> None:
        """Throws those of the commands' own earlier dice that have not been thrown again."""
        (_, faces), earlier = self._own = self._own or self._begin(_NO_PURPOSE)
        for sides, _ in earlier[len(faces) :]:
            self.die(sides)

    def _face(self, sides: int) -> int:
        self._own = self._own or self._begin(_NO_PURPOSE)
        return self._next_of(self._own, sides)

    def _begin(self, purpose: Purpose) -> _Roll:
        earlier, kept = self._earlier.get(purpose), self._kept.get(purpose)
        first = kept.popleft() if kept else []
        self.filed.append(filed := FiledRoll(purpose, []))
        return filed, earlier.popleft() if earlier else first

    def _next_of(self, roll: _Roll, sides: int) -> int:
        (purpose, faces), earlier = roll
        same = len(faces) < len(earlier) and earlier[len(faces)][0] == sides
        face = earlier[len(faces)][1] if same else self._source.for_purpose(*purpose).die(sides)
        faces.append((sides, face))
        return face


class _DiceOfOneRoll(Dice):
    def __init__(self, all_dice: FilingDice, roll: _Roll) -> None:
        self.thrown = all_dice.thrown
        self._all_dice, self._roll = all_dice, roll

    def _face(self, sides: int) -> int:
        return self._all_dice._next_of(self._roll, sides)


def _by_purpose(rolls: Iterable[FiledRoll]) -> dict[Purpose, deque[Faces]]:
    queues: dict[Purpose, deque[Faces]] = {}
    for purpose, faces in rolls:
        queues.setdefault(purpose, deque()).append(faces)
    return queues
