"""Squares, and the ways between them. Steps and distances go along rows and columns."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from ircbot.engine.refusal import Refusal
from ircbot.text import fold

#: A column and a row, each from 0. Players call (2, 3) C4.
Square = tuple[int, int]

MAX_SIDE = len(ascii_uppercase)
_SQUARE = r"([a-z])\s*([0-9]{1,2})"
_AREA = re.compile(rf"{_SQUARE}(?:\s*(?:-|:|\.\.|to)\s*{_SQUARE})?")


class Area(NamedTuple):
    """A rectangle of squares, which may be just one."""

    top_left: Square
    bottom_right: Square

    @property
    def name(self) -> str:
        return "-".join(map(square_name, dict.fromkeys(self)))

    @property
    def middle(self) -> Square:
        (left, top), (right, bottom) = self
        return (left + right) // 2, (top + bottom) // 2

    def squares(self) -> list[Square]:
        (left, top), (right, bottom) = self
        return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]

    def distance_to(self, square: Square) -> int:
        (left, top), (right, bottom), (x, y) = *self, square
        return max(left - x, 0, x - right) + max(top - y, 0, y - bottom)


@lru_cache(maxsize=32)
def parse_area(text: str) -> Area | None:
    """From `C4`, or two opposite corners as in `C4-E6`. It may lie outside the map."""
    if not (match := _AREA.fullmatch(fold(text))):
        return None
    columns = [ord(letter) - ord("a") for letter in (match[1], match[3] or match[1])]
    rows = [int(number) - 1 for number in (match[2], match[4] or match[2])]
    return Area((min(columns), min(rows)), (max(columns), max(rows)))


def area_named(name: str) -> Area:
    """The one whose `name` that is."""
    area = parse_area(name)
    assert area is not None
    return area


def distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def square_name(square: Square) -> str:
    return f"{ascii_uppercase[square[0]]}{square[1] + 1}"


def check_rows(rows: Sequence[str]) -> None:
    widths = {len(row) for row in rows}
    if len(widths) != 1 or not 2 <= min(widths) <= MAX_SIDE or len(rows) > MAX_SIDE:
        raise Refusal(f"A map has 1 to {MAX_SIDE} rows, all of one length, from 2 to {MAX_SIDE}.")


@lru_cache(maxsize=2)  # A move is checked just after it is chosen.
def paths(
    width: int, height: int, start: Square, steps: int, blocked: frozenset[Square]
) -> dict[Square, int]:
    """The steps to each square within that many."""
    return _spread(width, height, [start], steps, blocked)


@lru_cache(maxsize=128)
def paths_to(width: int, height: int, goal: Area, walls: frozenset[Square]) -> dict[Square, int]:
    """The steps from each square that has a way to the area."""
    starts = [square for square in goal.squares() if square not in walls]
    return _spread(width, height, starts, width * height, walls)


@lru_cache(maxsize=512)
def sight_of(width: int, height: int, target: Square, walls: frozenset[Square]) -> bytes:
    """Whether each square has a clear line to the target, row by row."""
    return bytes(is_line_clear((x, y), target, walls) for y in range(height) for x in range(width))


def is_line_clear(one: Square, other: Square, walls: frozenset[Square]) -> bool:
    """Between their middles. It can graze a wall's corner, and cannot squeeze between two."""
    x, y = one
    wide, high = abs(other[0] - x), abs(other[1] - y)
    east, south = (1 if other[0] > x else -1), (1 if other[1] > y else -1)
    while (x, y) != other:
        # Which of the square's edges the line meets first. 0 is its corner.
        lead = (1 + 2 * abs(x - one[0])) * high - (1 + 2 * abs(y - one[1])) * wide
        if lead == 0 and (x + east, y) in walls and (x, y + south) in walls:
            return False
        x, y = x + east if lead <= 0 else x, y + south if lead >= 0 else y
        if (x, y) in walls:
            return False
    return True


def _spread(
    width: int, height: int, starts: list[Square], steps: int, blocked: frozenset[Square]
) -> dict[Square, int]:
    found, frontier, step = dict.fromkeys(starts, 0), starts, 0
    neighbours = _neighbours(width, height)
    while frontier and step < steps:
        step, beyond = step + 1, []
        for square in frontier:
            for at in neighbours[square]:
                if at not in found and at not in blocked:
                    found[at] = step
                    beyond.append(at)
        frontier = beyond
    return found


@lru_cache(maxsize=4)
def _neighbours(width: int, height: int) -> dict[Square, list[Square]]:
    squares = {(x, y): (x, y) for y in range(height) for x in range(width)}
    return {
        (x, y): [
            squares[at] for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if at in squares
        ]
        for x, y in squares
    }
