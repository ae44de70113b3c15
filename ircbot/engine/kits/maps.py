"""Drawn maps for a grid, with walls, cover and start areas."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, Generic

from ircbot.engine import picture
from ircbot.engine.kernel.game import Ground
from ircbot.engine.kits.grid import G, GridFight, GridUnit
from ircbot.engine.kits.squares import (
    Area,
    Square,
    area_named,
    check_rows,
    distance,
    is_line_clear,
    square_name,
)
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import Flaw, Kind, Sheet, Shelf
from ircbot.text import series

WALL, COVER = "#", "+"
#: What every map's characters mean, besides those of its game's terrain.
MARKS = {WALL: "wall", COVER: "cover", **{str(side): f"start {side}" for side in range(1, 5)}}
GUARD_REACH = 2


class GridMap(Sheet, kw_only=True):
    rows: list[str]


class MapFight(GridFight[G], Generic[G], kw_only=True, dict=True):
    """A grid whose rows may hold the `MARKS`."""

    @cached_property
    def walls(self) -> frozenset[Square]:
        return _marked(tuple(self.rows), WALL)

    @cached_property
    def covers(self) -> frozenset[Square]:
        return _marked(tuple(self.rows), COVER)

    @property
    def is_open_ground(self) -> bool:
        return not self.walls and not self.covers

    def capacity(self) -> int:
        return len(self.squares()) - len(self._walls())

    def sees(self, one: Square, other: Square) -> bool:
        return not self.walls or is_line_clear(one, other, self.walls)

    def walk(self, start: Square, goal: Area) -> int:
        return self._walk(start, goal)

    def read_area(self, text: str) -> Area:
        return self._read_area(text)

    def has_cover(self, square: Square, attacker: Square) -> bool:
        """Cover is no use against someone on the next square."""
        return self.rows[square[1]][square[0]] == COVER and distance(square, attacker) > 1

    def can_take_cover(self, unit: G) -> bool:
        return True

    def is_in_cover(self, unit: G) -> bool:
        return unit.at in self.covers and self.can_take_cover(unit)

    def is_covered_from(self, unit: G, attacker: G) -> bool:
        return self.has_cover(unit.at, attacker.at) and self.can_take_cover(unit)

    def can_guard(self, guard: G, ally: G) -> bool:
        return distance(guard.at, ally.at) <= GUARD_REACH and self.sees(guard.at, ally.at)

    def guard_must_be(self, guard: G, ally: G) -> str:
        where = f"within {GUARD_REACH} squares of {ally.name}, with no wall between"
        return "" if self.can_guard(guard, ally) else where

    def best_stop_toward(self, unit: G, steps: int, place: str) -> Square:
        """For an autopilot: the nearest square to the place that it can get to."""
        goal, reach = area_named(place), self.reach(unit, steps)
        return min(reach, key=lambda at: (self.walk(at, goal), reach[at]))

    def terrain_mark(self, square: Square) -> str:
        """Under cover and start areas lies the terrain that is nearest."""
        mark = self.rows[square[1]][square[0]]
        return _nearest_terrain(tuple(self.rows), square) if mark in MARKS else mark

    def place(self, unit: G, where: str) -> None:
        """A start area may have any shape, and is filled before the squares around it."""
        taken = {other.at for other in self.occupants() if other is not unit}
        if where or not (free := _marked(tuple(self.rows), str(unit.side + 1)) - taken):
            super().place(unit, where)
        else:
            middle = self._start_of(unit.side).middle
            unit.at = min(free, key=lambda at: (distance(at, middle), at))

    def where(self, unit: G) -> str:
        """`on C4`, or `in cover on C4`."""
        return f"{'in cover ' if self.is_in_cover(unit) else ''}on {square_name(unit.at)}"

    def drawn(self, terrains: Mapping[str, str]) -> picture.Grid:
        rows = [
            "".join(
                self.terrain_mark((x, y)) if one.isdigit() else one for x, one in enumerate(row)
            )
            for y, row in enumerate(self.rows)
        ]
        marks = {mark: MARKS[mark] for mark in (WALL, COVER) if mark in "".join(rows)}
        return picture.Grid(rows, {**terrains, **marks}, {u.id: u.at for u in self.occupants()})

    def _walls(self) -> frozenset[Square]:
        return self.walls

    def _start_of(self, side: int) -> Area:
        if not (marked := _marked(tuple(self.rows), str(side + 1))):
            return super()._start_of(side)
        columns, rows = zip(*marked, strict=True)
        return Area((min(columns), min(rows)), (max(columns), max(rows)))

    def _shelter(self, unit: G, foe: G) -> str:
        if not self.sees(unit.at, foe.at):
            return " behind a wall"
        return " in cover" if self.is_covered_from(foe, unit) else ""


def _far_edge(fight: MapFight[Any], unit: GridUnit) -> str:
    right, bottom = fight.squares()[-1]
    edges = (
        Area((right, 0), (right, bottom)),
        Area((0, 0), (0, bottom)),
        Area((0, 0), (right, 0)),
        Area((0, bottom), (right, bottom)),
    )
    return max(edges, key=lambda edge: edge.distance_to(unit.at)).name


def _pull(fight: MapFight[Any], unit: GridUnit, foe: GridUnit, steps: int) -> bool:
    """It goes by a way that it could walk, so walls and other units can stop it."""
    reach, was, sign = fight.reach(foe, abs(steps)), foe.at, 1 if steps > 0 else -1
    foe.at = min(reach, key=lambda at: (sign * distance(at, unit.at), reach[at], at))
    return foe.at != was


MAP_GROUND = Ground[Any, Any](
    read=lambda fight, text: fight.read_area(text).name,
    is_at=lambda fight, unit, place: not area_named(place).distance_to(unit.at),
    can_reach=lambda fight, unit, place: fight.has_way(unit.at, area_named(place)),
    how_far=lambda fight, unit, place: f"{area_named(place).distance_to(unit.at)} away",
    exit=_far_edge,
    pull=_pull,
)


def map_kind(terrains: Mapping[str, str]) -> Kind[GridMap]:
    """`terrains` names the game's own characters, and has `.` among them."""
    return Kind(
        name="map",
        type=GridMap,
        check=partial(_check, terrains),
        describe=lambda sheet, shelf: describe_map(sheet.name, sheet.rows, terrains),
    )


def describe_map(name: str, rows: Sequence[str], terrains: Mapping[str, str]) -> list[str]:
    """In blocks of squares, since rows do not line up on a phone."""
    usual = max(terrains, key="".join(rows).count)
    last = square_name((len(rows[0]) - 1, len(rows) - 1))
    others = (
        f"{meaning.capitalize()}: {', '.join(area.name for area in _areas(squares))}."
        for mark, meaning in {**terrains, **MARKS}.items()
        if mark != usual and (squares := _marked(tuple(rows), mark))
    )
    return [f"{name}, A1 to {last}: {terrains[usual]}.", *others]


def _check(terrains: Mapping[str, str], sheet: GridMap, shelf: Shelf) -> None:
    try:
        check_rows(sheet.rows)
    except Refusal as refusal:
        raise Flaw("rows", str(refusal)) from None
    marks = "".join(sheet.rows)
    if set(marks) - terrains.keys() - MARKS.keys():
        key = [f"{mark} for {meaning}" for mark, meaning in terrains.items()]
        key += [f"{WALL} for a wall", f"{COVER} for cover", "1 to 4 for a side's start"]
        raise Flaw("rows", f"A square is {series(key, 'or')}.")
    if len(marks) - marks.count(WALL) < 2:
        raise Flaw("rows", "A map needs at least two squares that are no wall.")


@lru_cache(maxsize=32)
def _marked(rows: tuple[str, ...], mark: str) -> frozenset[Square]:
    return frozenset(
        (x, y) for y, row in enumerate(rows) for x, one in enumerate(row) if one == mark
    )


@lru_cache(maxsize=128)
def _nearest_terrain(rows: tuple[str, ...], square: Square) -> str:
    marks = ((distance(square, (x, y)), one) for y, r in enumerate(rows) for x, one in enumerate(r))
    return min((pair for pair in marks if pair[1] not in MARKS), default=(0, "."))[1]


def _areas(squares: frozenset[Square]) -> Iterator[Area]:
    """Rectangles that cover them, each as tall and then as wide as it can be."""
    left = set(squares)
    while left:
        corner = right, bottom = min(left)
        while (right, bottom + 1) in left:
            bottom += 1
        while left.issuperset(Area(corner, (right + 1, bottom)).squares()):
            right += 1
        yield (area := Area(corner, (right, bottom)))
        left.difference_update(area.squares())
