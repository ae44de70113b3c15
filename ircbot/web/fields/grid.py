"""Draws a map of squares."""

from collections.abc import Sequence
from string import ascii_uppercase

from ircbot.engine.kits.squares import area_named, parse_area
from ircbot.engine.picture import Grid
from ircbot.web.fields.marks import Field, Goal, draw_goal, draw_reach, key_to, terrain_entry
from ircbot.web.svg import Svg
from ircbot.web.tokens import Tokens

#: A square's side in the drawing, and on the page in ems. That is enough for a thumb.
_SIDE, _EMS = 30, 2
#: The style sheet has this many looks for terrain.
_GROUNDS = 4
#: Terrain of these names has a look of its own.
_NAMED_LOOKS = ("wall", "cover")


def draw_grid(grid: Grid, tokens: Tokens, goals: Sequence[Goal]) -> Field:
    columns, rows, taps = len(grid.rows[0]), len(grid.rows), tokens.taps
    svg, width, height = Svg(), _SIDE * columns, _SIDE * rows
    looks = {mark: f"ground{place % _GROUNDS}" for place, mark in enumerate(grid.terrains)}
    looks |= {mark: name for mark, name in grid.terrains.items() if name in _NAMED_LOOKS}
    _draw_ground(svg, grid, looks)
    if taps.elsewhere:
        draw_reach(svg.at(0, 0, **taps.elsewhere.attributes), "", width, height)
    for name, tap in taps.places.items():
        x, y = area_named(name).top_left
        square = svg.at(_SIDE * x, _SIDE * y, data_place=name, **tap.attributes)
        draw_reach(square, tap.mark, _SIDE, _SIDE)
    for goal in goals:
        if area := parse_area(goal.place):
            (x, y), (right, bottom) = area
            corner = svg.at(_SIDE * x, _SIDE * y)
            draw_goal(corner, goal.outcome, _SIDE * (right - x + 1), _SIDE * (bottom - y + 1))
    for unit, (x, y) in grid.units.items():
        tokens.draw(svg, unit, _SIDE * (x + 0.5), _SIDE * (y + 0.5), _SIDE * 0.4)
    used = [mark for mark in grid.terrains if mark in "".join(grid.rows)][len(looks) == 1 :]
    meaning = f"A map of {columns} by {rows} squares"
    return Field(
        svg.finish("field", width, height, meaning, ems_wide=_EMS * columns),
        [*key_to(goals, taps), *(terrain_entry(looks[one], grid.terrains[one]) for one in used)],
        ascii_uppercase[:columns],
        [str(row + 1) for row in range(rows)],
    )


def _draw_ground(svg: Svg, grid: Grid, looks: dict[str, str]) -> None:
    width, height = _SIDE * len(grid.rows[0]), _SIDE * len(grid.rows)
    plain = next(iter(grid.terrains))
    svg.rect(looks[plain], 0, 0, width, height)
    for y, row in enumerate(grid.rows):
        for x, mark in enumerate(row):
            if mark != plain:
                svg.rect(looks[mark], _SIDE * x, _SIDE * y, _SIDE, _SIDE)
    across = (f"M0 {y}h{width}" for y in range(0, height + 1, _SIDE))
    down = (f"M{x} 0v{height}" for x in range(0, width + 1, _SIDE))
    svg.add("path", "lines", d="".join([*across, *down]))
