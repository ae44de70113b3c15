"""Dice filed by what they were for, so that a fight can be played again on the same ones."""

from collections import defaultdict, deque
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


class FilingDice(Dice):
    """A roll that was made in `earlier` falls the same again. Any other comes from `source`."""

    def __init__(self, source: Dice, earlier: Iterable[FiledRoll] = ()) -> None:
        super().__init__()
        self.filed: list[FiledRoll] = []
        self._source = source
        self._earlier: dict[Purpose, deque[Faces]] = defaultdict(deque)
        for purpose, faces in earlier:
            self._earlier[purpose].append(faces)
        self._own: _OneRoll | None = None

    def for_purpose(self, round_: int, unit: int | None, what: str, against: int | None) -> Dice:
        return self._begin(Purpose(round_, unit, what, against), self.thrown)

    def take_filed(self) -> list[FiledRoll]:
        """Those since it was last called."""
        filed, self.filed, self._own = self.filed, [], None
        return filed

    def spend_rest(self) -> None:
        """Throws those of the commands' own earlier dice that have not been thrown again."""
        self._own = self._own or self._begin(Purpose(), [])
        for sides, _ in self._own.earlier[len(self._own.thrown) :]:
            self.die(sides)

    def _face(self, sides: int) -> int:
        self._own = self._own or self._begin(Purpose(), [])
        return self._own.die(sides)

    def _begin(self, purpose: Purpose, all_thrown: Faces) -> "_OneRoll":
        earlier = self._earlier.get(purpose)
        roll = _OneRoll(self._source, earlier.popleft() if earlier else [], all_thrown)
        self.filed.append(FiledRoll(purpose, roll.thrown))
        return roll


class _OneRoll(Dice):
    def __init__(self, source: Dice, earlier: Faces, all_thrown: Faces) -> None:
        super().__init__()
        self._source, self.earlier, self._all_thrown = source, earlier, all_thrown

    def _face(self, sides: int) -> int:
        place = len(self.thrown)
        same = place < len(self.earlier) and self.earlier[place][0] == sides
        face = self.earlier[place][1] if same else self._source.die(sides)
        self._all_thrown.append((sides, face))
        return face
