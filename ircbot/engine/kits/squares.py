"""Squares, and the ways between them. Steps and distances go along rows and columns."""

from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase

from ircbot.engine.refusal import Refusal

#: A column and a row, each from 0. Players call (2, 3) C4.
Square = tuple[int, int]

MAX_SIDE = len(ascii_uppercase)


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
    found, frontier = {start: 0}, [start]
    for step in range(1, min(steps, width * height) + 1):
        beyond = []
        for x, y in frontier:
            for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                inside = at not in found and 0 <= at[0] < width and 0 <= at[1] < height
                if inside and at not in blocked:
                    found[at] = step
                    beyond.append(at)
        frontier = beyond
    return found
