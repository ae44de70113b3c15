"""Draws a map of squares."""

from collections.abc import Sequence
from string import ascii_uppercase

from markupsafe import Markup

from ircbot.engine.kits.squares import parse_area
from ircbot.engine.picture import Grid
from ircbot.web.fields.crowds import CELL, WIDTH
from ircbot.web.svg import Svg
from ircbot.web.tokens import Tokens

#: The style sheet has this many looks for terrain.
_GROUNDS = 4
#: Terrain of these names has a look of its own.
_NAMED_LOOKS = ("wall", "cover")


def draw_grid(grid: Grid, tokens: Tokens, goals: Sequence[str]) -> Markup:
    svg, margin, columns, rows = Svg(), 16, len(grid.rows[0]), len(grid.rows)
    size = min(CELL * 1.25, (WIDTH - margin - 4) / columns)
    board = svg.at(margin + (WIDTH - margin - size * columns) / 2 - 2, margin)
    looks = {mark: f"ground{place % _GROUNDS}" for place, mark in enumerate(grid.terrains)}
    looks |= {mark: name for mark, name in grid.terrains.items() if name in _NAMED_LOOKS}
    plain = next(iter(grid.terrains))
    board.rect(looks[plain], 0, 0, size * columns, size * rows)
    for y, row in enumerate(grid.rows):
        board.text("end faint", -4, size * (y + 0.5), str(y + 1), 9)
        for x, mark in enumerate(row):
            if mark != plain:
                board.rect(looks[mark], size * x, size * y, size, size)
    for x in range(columns):
        board.text("middle faint", size * (x + 0.5), -8, ascii_uppercase[x], 9)
    across = (f"M0 {size * y:.1f}h{size * columns:.1f}" for y in range(rows + 1))
    down = (f"M{size * x:.1f} 0v{size * rows:.1f}" for x in range(columns + 1))
    board.add("path", "lines", d="".join([*across, *down]))
    extent = {"width": size * columns, "height": size * rows}
    board.add("rect", "squares", data_columns=columns, data_rows=rows, **extent)
    for (x, y), (right, bottom) in filter(None, map(parse_area, goals)):
        board.rect("goal", size * x, size * y, size * (right - x + 1), size * (bottom - y + 1), 3)
    for unit, (x, y) in grid.units.items():
        tokens.draw(board, unit, size * (x + 0.5), size * (y + 0.5), size * 0.45)
    height = margin + size * rows + 4
    if used := [mark for mark in grid.terrains if mark in "".join(grid.rows)][len(looks) == 1 :]:
        for place, mark in enumerate(used):
            board.rect(f"{looks[mark]} swatch", 70 * place, size * rows + 7, 12, 12, 2)
            board.text("faint", 70 * place + 17, size * rows + 13, grid.terrains[mark], 9, 50)
        height += 18
    return svg.finish("field", WIDTH, height, f"A map of {columns} by {rows} squares")
