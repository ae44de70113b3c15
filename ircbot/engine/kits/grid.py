"""A field of squares, for games with a map."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ircbot.engine.kernel.fight import Fight
from ircbot.engine.kernel.play import Event
from ircbot.engine.kernel.settings import EditableFigure
from ircbot.engine.kits.naming import as_called
from ircbot.engine.kits.squares import (
    MAX_SIDE,
    Area,
    Square,
    distance,
    parse_area,
    paths,
    paths_to,
    square_name,
)
from ircbot.engine.kits.turns import TurnUnit
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.names import exact
from ircbot.engine.refusal import Misuse, Refusal
from ircbot.text import excerpt

_FOES_IN_VIEW = 6
#: What a walk counts as where there is no way, besides the distance.
_NO_WAY = 1000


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
        area = parse_area(text)
        if not area or area.top_left != area.bottom_right or not self.holds(area.top_left):
            raise self._no_such_square(text)
        return area.top_left

    def place(self, unit: G, where: str) -> None:
        """Puts a unit on the free square nearest to the place named, or to its side's start."""
        area = self._read_area(where) if where else self._start_of(unit.side)
        taken = self._walls().union(other.at for other in self.occupants() if other is not unit)
        if (middle := area.middle) not in taken:
            unit.at = middle
            return
        if not (free := [square for square in self.squares() if square not in taken]):
            raise Refusal("The map has no free square.")
        unit.at = min(
            free,
            key=lambda at: (self._walk(at, area), distance(at, middle), abs(at[0] - middle[0])),
        )

    def reach(self, unit: G, steps: int) -> dict[Square, int]:
        """The steps to each square where it could stop. It can pass allies, and not foes."""
        others = [other for other in self.occupants() if other is not unit]
        blocked = self._walls().union(other.at for other in others if other.side != unit.side)
        found = dict(paths(len(self.rows[0]), len(self.rows), unit.at, steps, blocked))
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
        barred = "foes or walls" if self._walls() else "foes"
        raise Refusal(f"{square_name(square)} is out of reach: {start}, not through {barred}.")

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

    def has_way(self, start: Square, goal: Area) -> bool:
        return self._walk(start, goal) < _NO_WAY

    def nearest_foes(self, unit: G) -> list[G]:
        if len(foes := self.foes(unit)) > 1:
            foes.sort(key=lambda foe: distance(unit.at, foe.at))
        return foes

    def read_move(self, args: Arguments, unit: G, steps: int) -> tuple[Square, int]:
        """The square and steps of `toward [NAME|PLACE] [to N]`, `away [from NAME]` or `C4`."""
        way = args.accept("toward", "towards", "away")
        if not way:
            args.accept("to")
            if not parse_area(args.text):
                raise Misuse('Say "toward NAME", "away", or a square such as C4.')
            square = self.read_square(args.rest())
            return square, self.steps_to(unit, square, steps)
        reach = self.reach(unit, steps)
        wanted = args.option("to", 1, 2 * MAX_SIDE)
        args.accept("from", "on")
        landmarks = self._landmarks(args, unit)
        name, goal = next(iter(landmarks.items()))
        if name != goal.name:  # A unit's square cannot be stood on.
            wanted = wanted or 1

        def badness(at: Square) -> tuple[int, int]:
            if way == "away":
                return -min(area.distance_to(at) for area in landmarks.values()), reach[at]
            return abs(self._walk(at, goal) - wanted), reach[at]

        square = min(reach, key=badness)
        if way != "away" and square == unit.at and self._walk(square, goal) > wanted:
            raise Refusal(f"{unit.name} can get no nearer to {name}: the way is blocked.")
        return square, reach[square]

    def view(self, unit: G, weapons_on: Callable[[G], Iterable[str]]) -> str:
        """`Baron 3 away (rifle), Grunt 9`: the nearest foes, and what can attack each now."""
        foes = self.nearest_foes(unit)
        seen = [self.sighting(unit, foe, weapons_on(foe)) for foe in foes[:_FOES_IN_VIEW]]
        if len(foes) > len(seen):
            seen.append(f"{len(foes) - len(seen)} more")
        return ", ".join(seen)

    def sighting(self, unit: G, foe: G, weapons: Iterable[str], mark: str = "") -> str:
        # A number at the end of its name would run into the distance.
        joint = mark or "is " * foe.name[-1].isdigit()
        seen = f"{foe.name} {joint}{distance(unit.at, foe.at)} away{self._shelter(unit, foe)}"
        return f"{seen} ({listed})" if (listed := ", ".join(weapons)) else seen

    def position_figure(self, unit: G) -> EditableFigure:
        def put(name: str) -> None:
            square = self.read_square(name)
            if square != unit.at:
                self._check_free(square)
            unit.at = square

        return EditableFigure(
            "square", square_name(unit.at), tuple(map(square_name, self.squares())), put
        )

    def _walls(self) -> frozenset[Square]:
        """Squares that stop both movement and sight."""
        return frozenset()

    def _walk(self, start: Square, goal: Area) -> int:
        """How many steps it is round any walls, as if no unit were in the way."""
        if not (walls := self._walls()):
            return goal.distance_to(start)
        steps = paths_to(len(self.rows[0]), len(self.rows), goal, walls).get(start)
        return _NO_WAY + goal.distance_to(start) if steps is None else steps

    def _read_area(self, text: str) -> Area:
        """A square or a block of them, where a unit could stand."""
        if not (area := parse_area(text)) or not all(map(self.holds, area)):
            raise self._no_such_square(text)
        if self._walls().issuperset(area.squares()):
            raise Refusal(f"{area.name} is a wall.")
        return area

    def _start_of(self, side: int) -> Area:
        width, height = len(self.rows[0]), len(self.rows)
        west = max(0, (width - 1 - self.gap) // 2)
        east = min(width - 1, west + self.gap)
        starts = (
            (west, height // 2),
            (east, height // 2),
            (width // 2, 0),
            (width // 2, height - 1),
        )
        return Area(starts[side % len(starts)], starts[side % len(starts)])

    def _landmarks(self, args: Arguments, unit: G) -> dict[str, Area]:
        """Where the named unit or place is, or else each foe, the nearest first."""
        present = [other for other in self.occupants() if other is not unit]
        present.sort(
            key=lambda one: (bool(one.out), one.side == unit.side, distance(unit.at, one.at))
        )
        others = as_called(args.text, present)
        if parse_area(args.text) and not exact(args.text, others):
            area = self._read_area(args.rest())
            return {area.name: area}
        if not (units := [args.name(others, "unit")] if args else self.nearest_foes(unit)):
            raise Refusal("No foe is in sight, so !move to a square, or !pass.")
        return {other.name: Area(other.at, other.at) for other in units}

    def _shelter(self, unit: G, foe: G) -> str:
        return ""

    def _is_plain_walk(self, unit: G, square: Square) -> bool:
        """The square is free and nothing stands anywhere between, so no search is needed."""
        if self._walls():
            return False
        (x, y), (to_x, to_y) = unit.at, square
        left, right = (x, to_x) if x < to_x else (to_x, x)
        top, bottom = (y, to_y) if y < to_y else (to_y, y)
        for other in self.occupants():
            x, y = other.at
            between = left <= x <= right and top <= y <= bottom and other.side != unit.side
            if between or (other.at == square and other is not unit):
                return False
        return self.holds(square)

    def _check_free(self, square: Square) -> None:
        if square in self._walls():
            raise Refusal(f"{square_name(square)} is a wall.")
        if other := next((other for other in self.occupants() if other.at == square), None):
            raise Refusal(f"{other.name} is on {square_name(square)}.")

    def _no_such_square(self, text: str) -> Refusal:
        last = square_name(self.squares()[-1])
        return Refusal(f"{excerpt(text)} is not a square. They run from A1 to {last}.")


class Moved(Event):
    unit: GridUnit
    to: Square
    steps: int
    nearest: GridUnit | None
    distance: int

    def sentence(self) -> str:
        if not self.nearest:
            return self.brief()
        where = f"{square_name(self.to)} ({self.distance} from {self.nearest.name})"
        return f"{self.unit.name} moves to {where}." if self.steps else ""

    def brief(self) -> str:
        return f"{self.unit.name} moves to {square_name(self.to)}." if self.steps else ""


def move(fight: GridFight[Any], unit: GridUnit, to: Square, steps: int) -> Moved:
    unit.at, unit.moved = to, True
    nearest = next(iter(fight.nearest_foes(unit)), None)
    return Moved(unit, to, steps, nearest, distance(to, nearest.at) if nearest else 0)
