"""A field of squares, for games with a map."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ircbot.engine.kernel.fight import Fight
from ircbot.engine.kernel.play import Event
from ircbot.engine.kernel.settings import EditableFigure
from ircbot.engine.kits.squares import MAX_SIDE, Square, distance, paths, square_name
from ircbot.engine.kits.turns import TurnUnit
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.names import by_name
from ircbot.engine.refusal import Misuse, Refusal
from ircbot.text import excerpt, fold

_SQUARE = re.compile(r"([a-z])\s*([0-9]{1,2})")
_FOES_IN_VIEW = 6


class GridUnit(TurnUnit, kw_only=True):
    at: Square = (-1, -1)


G = TypeVar("G", bound=GridUnit)


class GridFight(Fight[G], Generic[G], kw_only=True):
    #: One character for each square, which means what the game says.
    rows: list[str]
    #: How far apart the first two sides start.
    gap: int

    def holds(self, square: Square) -> bool:
        return 0 <= square[1] < len(self.rows) and 0 <= square[0] < len(self.rows[0])

    def squares(self) -> list[Square]:
        return [(x, y) for y, row in enumerate(self.rows) for x in range(len(row))]

    def occupants(self) -> list[G]:
        """Those that take up a square."""
        return self.standing()

    def read_square(self, text: str) -> Square:
        match = _SQUARE.fullmatch(fold(text))
        square = (ord(match[1]) - ord("a"), int(match[2]) - 1) if match else (-1, -1)
        if not self.holds(square):
            last = square_name(self.squares()[-1])
            raise Refusal(f"{excerpt(text)} is not a square. They run from A1 to {last}.")
        return square

    def place(self, unit: G, where: str) -> None:
        """Puts a unit on the free square nearest to the one named, or to its side's start."""
        anchor = self.read_square(where) if where else self._start_of(unit.side)
        taken = {other.at for other in self.occupants() if other is not unit}
        if anchor not in taken:
            unit.at = anchor
            return
        if not (free := [square for square in self.squares() if square not in taken]):
            raise Refusal("The map has no free square.")
        unit.at = min(free, key=lambda at: (distance(at, anchor), abs(at[0] - anchor[0])))

    def reach(self, unit: G, steps: int) -> dict[Square, int]:
        """The steps to each square where it could stop. It can pass allies, and not foes."""
        others = [other for other in self.occupants() if other is not unit]
        foes = frozenset(other.at for other in others if other.side != unit.side)
        found = dict(paths(len(self.rows[0]), len(self.rows), unit.at, steps, foes))
        for other in others:
            found.pop(other.at, None)
        return found

    def steps_to(self, unit: G, square: Square, most: int) -> int:
        """Refuses a square where it could not stop."""
        if (direct := distance(unit.at, square)) <= most and self._is_plain_walk(unit, square):
            return direct
        if (steps := self.reach(unit, most).get(square)) is not None:
            return steps
        self._check_free(square)
        start = f"{unit.name} is on {square_name(unit.at)}, and can move {most}"
        raise Refusal(f"{square_name(square)} is out of reach: {start}, not through foes.")

    def square_at(self, unit: G, landmark: Square, away: int, most: int) -> Square | None:
        """One that far from the landmark, straight toward it or away. It is quick, not thorough."""
        (x, y), steps = unit.at, distance(unit.at, landmark) - away
        if abs(steps) > most:
            return None
        east, south = landmark[0] - x, landmark[1] - y
        for across in range(abs(steps), -1, -1):
            along_x = across if (east > 0) == (steps > 0) else -across
            along_y = (abs(steps) - across) * (1 if (south > 0) == (steps > 0) else -1)
            square = (x + along_x, y + along_y)
            if distance(square, landmark) == away and self._is_plain_walk(unit, square):
                return square
        return None

    def nearest_foes(self, unit: G) -> list[G]:
        return sorted(self.foes(unit), key=lambda foe: distance(unit.at, foe.at))

    def read_move(self, args: Arguments, unit: G, steps: int) -> tuple[Square, int]:
        """The square and steps of `toward [NAME] [to N]`, `away [from NAME]` or `C4`."""
        way = args.accept("toward", "towards", "away")
        if not way:
            args.accept("to")
            if not _SQUARE.fullmatch(fold(args.text)):
                raise Misuse('Say "toward NAME", "away", or a square such as C4.')
            square = self.read_square(args.rest())
            return square, self.steps_to(unit, square, steps)
        reach = self.reach(unit, steps)
        wanted = args.option("to", 1, 2 * MAX_SIDE, default=1)
        args.accept("from", "on")
        others = by_name(other for other in self.occupants() if other is not unit)
        landmarks = [args.name(others, "unit")] if args else self.nearest_foes(unit)

        def badness(at: Square) -> tuple[int, int]:
            if way == "away":
                return -min(distance(at, other.at) for other in landmarks), reach[at]
            return abs(distance(at, landmarks[0].at) - wanted), reach[at]

        square = min(reach, key=badness)
        if way != "away" and square == unit.at and distance(square, landmarks[0].at) > wanted:
            raise Refusal(
                f"{unit.name} can get no nearer to {landmarks[0].name}: the way is blocked."
            )
        return square, reach[square]

    def view(self, unit: G, weapons_on: Callable[[G], Iterable[str]]) -> str:
        """`Baron 3 away (rifle), Grunt 9`: the nearest foes, and what can attack each now."""
        foes = self.nearest_foes(unit)
        seen = []
        for foe in foes[:_FOES_IN_VIEW]:
            # A number at the end of its name would run into the distance.
            name = f"{foe.name} is" if foe.name[-1].isdigit() else foe.name
            away, weapons = distance(unit.at, foe.at), ", ".join(weapons_on(foe))
            seen.append(f"{name} {away} away ({weapons})" if weapons else f"{name} {away} away")
        if len(foes) > len(seen):
            seen.append(f"{len(foes) - len(seen)} more")
        return ", ".join(seen)

    def position_figure(self, unit: G) -> EditableFigure:
        def put(name: str) -> None:
            square = self.read_square(name)
            if square != unit.at:
                self._check_free(square)
            unit.at = square

        return EditableFigure(
            "square", square_name(unit.at), tuple(map(square_name, self.squares())), put
        )

    def _is_plain_walk(self, unit: G, square: Square) -> bool:
        """The square is free and no foe stands anywhere between, so no search is needed."""
        (left, right), (top, bottom) = map(sorted, zip(unit.at, square, strict=True))
        for other in self.occupants():
            x, y = other.at
            between = left <= x <= right and top <= y <= bottom and other.side != unit.side
            if between or (other.at == square and other is not unit):
                return False
        return self.holds(square)

    def _check_free(self, square: Square) -> None:
        if other := next((other for other in self.occupants() if other.at == square), None):
            raise Refusal(f"{other.name} is on {square_name(square)}.")

    def _start_of(self, side: int) -> Square:
        width, height = len(self.rows[0]), len(self.rows)
        west = max(0, (width - 1 - self.gap) // 2)
        east = min(width - 1, west + self.gap)
        starts = (
            (west, height // 2),
            (east, height // 2),
            (width // 2, 0),
            (width // 2, height - 1),
        )
        return starts[side % len(starts)]


class Moved(Event):
    unit: GridUnit
    to: Square
    steps: int
    nearest: GridUnit
    distance: int

    def sentence(self) -> str:
        where = f"{square_name(self.to)}, {self.distance} from {self.nearest.name}"
        return f"{self.unit.name} moves to {where}." if self.steps else ""

    def brief(self) -> str:
        return f"{self.unit.name} moves to {square_name(self.to)}." if self.steps else ""


def move(fight: GridFight[Any], unit: GridUnit, to: Square, steps: int) -> Moved:
    unit.at, unit.moved = to, True
    nearest = fight.nearest_foes(unit)[0]
    return Moved(unit, to, steps, nearest, distance(to, nearest.at))
