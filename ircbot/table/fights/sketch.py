"""A small map in text, of the squares around one."""

from collections.abc import Mapping
from itertools import count
from string import ascii_uppercase
from typing import Any

from ircbot.engine import GridUnit, MapFight, Square, square_name
from ircbot.text import series

#: As wide as a phone held upright, and as tall as a few seconds of sending.
_COLUMNS, _ROWS = 11, 7
_OWN, _WRECK, _MANY = "@", "%", "?"
#: Those that are no terrain's mark.
_ALLY_MARKS = "abcdefghjkmnpq"
_MOST_OUTSIDE = 4


def sketch(
    fight: MapFight[Any], unit: GridUnit, terrains: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """Its rows, and sentences that explain their marks."""
    drawn = fight.drawn(terrains)
    columns = _window(unit.at[0], _COLUMNS, len(drawn.rows[0]))
    rows = _window(unit.at[1], _ROWS, len(drawn.rows))
    inside = [one for one in fight.occupants() if one.at[0] in columns and one.at[1] in rows]
    marks = _marks(unit, inside)
    cells = {(x, y): marks.get((x, y), drawn.rows[y][x]) for y in rows for x in columns}
    # Some clients squeeze spaces, so none is there only to pad.
    lines = [f"-- {' '.join(ascii_uppercase[x] for x in columns)}"]
    lines += (f"{y + 1:02} {' '.join(cells[x, y] for x in columns)}" for y in rows)
    key = [f"{marks[one.at]} {one.name}" for one in sorted(inside, key=lambda one: marks[one.at])]
    key += (f"{mark} {name}" for mark, name in drawn.terrains.items() if mark in cells.values())
    others = (one for one in fight.standing() if one not in inside)
    outside = series((f"{one.name} on {square_name(one.at)}" for one in others), most=_MOST_OUTSIDE)
    return lines, [f"Key: {', '.join(key)}.", outside and f"Further off: {outside}."]


def _window(middle: int, length: int, side: int) -> range:
    start = max(0, min(middle - length // 2, side - length))
    return range(start, min(side, start + length))


def _marks(unit: GridUnit, inside: list[GridUnit]) -> dict[Square, str]:
    """Foes have digits, and allies small letters."""
    letters, digits = iter(_ALLY_MARKS), (str(n) if n < 10 else _MANY for n in count(1))

    def mark(one: GridUnit) -> str:
        if one is unit or one.out:
            return _OWN if one is unit else _WRECK
        return next(letters if one.side == unit.side else digits, _MANY)

    return {one.at: mark(one) for one in inside}
