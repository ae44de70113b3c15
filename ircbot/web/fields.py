"""Draws where units stand: on a ladder of ranges, on a grid, or in linked places."""

from collections.abc import Sequence
from string import ascii_uppercase

from markupsafe import Markup

from ircbot.engine.kits.squares import parse_area
from ircbot.engine.picture import Grid, Group, Ladder, Places
from ircbot.web.svg import Svg, wrapped
from ircbot.web.tokens import Tokens

#: Drawings are laid out for a phone, and scale up from there.
_WIDTH = 372
#: The room for one marker, and its radius.
_CELL, _RADIUS = 26, 10
_HEADING = 20
#: The style sheet has this many looks for terrain.
_GROUNDS = 4
#: Terrain of these names has a look of its own.
_NAMED_LOOKS = ("wall", "cover")
#: The most layers of places that stand side by side, and the room between places.
_MOST_COLUMNS, _GAP = 4, 40
_NAME, _NAME_LINE = 10.5, 12

_Point = tuple[float, float]


def draw_field(
    field: Ladder | Grid | Places | None, tokens: Tokens, goals: Sequence[str]
) -> Markup:
    """Nothing, for a map with nothing on it. `goals` are the places to mark."""
    match field:
        case Ladder() if field.rungs and any(field.rows.values()):
            return _ladder(field, tokens)
        case Grid() if any(field.rows) and field.terrains:
            return _grid(field, tokens, goals)
        case Places() if field.links:
            return _places(field, tokens, goals)
    return Markup()


def _ladder(ladder: Ladder, tokens: Tokens) -> Markup:
    svg, margin = Svg(), 36
    step, top = (_WIDTH - margin) / len(ladder.rungs), float(_HEADING)
    for rung, name in enumerate(ladder.rungs):
        svg.text("middle faint", margin + step * (rung + 0.5), 8, name, 8.5)
    for unit, foes in ladder.rows.items():
        if not foes:
            continue
        rungs = [[foe for foe in foes if foes[foe] == rung] for rung in range(len(ladder.rungs))]
        height = max(_crowd_height(crowd, step) for crowd in rungs) + 10
        middle = top + height / 2
        for rung in range(len(rungs)):
            svg.rect(
                "rung" + (" taken" if rungs[rung] else ""),
                margin + step * rung + 1,
                top,
                step - 2,
                height,
                5,
            )
        furthest = margin + step * (max(foes.values()) + 0.5)
        svg.add("path", "reach", d=f"M16 {middle}H{furthest}")
        tokens.draw(svg, unit, 16, middle, _RADIUS)
        for rung, crowd in enumerate(rungs):
            y = middle - _crowd_height(crowd, step) / 2
            _crowd(svg.at(margin + step * rung, y), crowd, step, tokens)
        top += height + 4
    ranges = (
        f"{tokens.name(unit)} to {tokens.name(foe)}: {ladder.rungs[rung]}"
        for unit, foes in ladder.rows.items()
        for foe, rung in foes.items()
    )
    return svg.finish("field", _WIDTH, top - 3, ". ".join(ranges))


def _grid(grid: Grid, tokens: Tokens, goals: Sequence[str]) -> Markup:
    svg, margin, columns, rows = Svg(), 16, len(grid.rows[0]), len(grid.rows)
    size = min(_CELL * 1.25, (_WIDTH - margin - 4) / columns)
    board = svg.at(margin + (_WIDTH - margin - size * columns) / 2 - 2, margin)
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
    return svg.finish("field", _WIDTH, height, f"A map of {columns} by {rows} squares")


def _places(places: Places, tokens: Tokens, goals: Sequence[str]) -> Markup:
    svg, layers = Svg(), _layers(places)
    # A short map reads from left to right, and a long one downwards.
    across = len(layers) <= _MOST_COLUMNS
    columns, rows = (len(layers), max(map(len, layers)))[:: 1 if across else -1]
    whole = max(_WIDTH, columns * 112)
    width = min(140, whole / columns - _GAP)
    groups = {name: places.groups.get(name, ()) for name in places.links}
    heights = {name: max(44, _place_height(name, here, width)) for name, here in groups.items()}
    pitch = width + _GAP, max(heights.values()) + _GAP
    centres = {}
    for depth, layer in enumerate(layers):
        for place, name in enumerate(layer):
            spots = (depth - (len(layers) - 1) / 2, place - (len(layer) - 1) / 2)
            x, y = spots if across else spots[::-1]
            centres[name] = whole / 2 + x * pitch[0], (y + rows / 2) * pitch[1]
    for name, near in places.links.items():
        for other in near:
            if name < other:
                svg.polyline("way", _route(centres[name], centres[other], pitch, across))
    for name, (x, y) in centres.items():
        box = svg.at(x - width / 2, y - heights[name] / 2, data_place=name)
        box.rect("place" + (" taken" if groups[name] else ""), 0, 0, width, heights[name], 8)
        if name in goals:
            box.rect("goal", 0, 0, width, heights[name], 8)
        for line, words in enumerate(lines := _name_lines(name, width), 1):
            box.text("middle strong", width / 2, line * _NAME_LINE, words, _NAME)
        _groups(box.at(0, (len(lines) + 1) * _NAME_LINE), groups[name], width, tokens)
    ways = (f"{name} leads to {', '.join(near)}" for name, near in places.links.items() if near)
    return svg.finish("field", whole, rows * pitch[1], ". ".join(ways))


def _layers(places: Places) -> list[list[str]]:
    """By steps from the first place, so that no link skips a layer."""
    layers, seen = [[first := next(iter(places.links))]], {first}
    while beyond := [n for name in layers[-1] for n in places.links[name] if n not in seen]:
        layers.append(list(dict.fromkeys(beyond)))
        seen.update(beyond)
    return layers


def _route(start: _Point, end: _Point, pitch: _Point, across: bool) -> list[_Point]:
    """It crosses only the gap beside its ends' layers, and so passes behind no third place."""
    if not across:
        return [point[::-1] for point in _route(start[::-1], end[::-1], pitch[::-1], True)]
    (x, y), (far_x, far_y) = sorted((start, end))
    edge, span = (pitch[0] - _GAP) / 2, round(abs(far_y - y) / pitch[1])
    if x != far_x:
        return [(x, y), (x + edge, y), (far_x - edge, far_y), (far_x, far_y)]
    if span == 1:
        return [start, end]
    bow = x + edge + _GAP / 2 * (1 - 1 / span)
    return [
        (x, y),
        (x + edge, y),
        (bow, y + _GAP),
        (bow, far_y - _GAP),
        (x + edge, far_y),
        (x, far_y),
    ]


def _name_lines(name: str, width: float) -> list[str]:
    return wrapped(name, _NAME, width - 4)


def _place_height(name: str, groups: Sequence[Group], width: float) -> float:
    heading = (len(_name_lines(name, width)) + 1) * _NAME_LINE
    return heading + sum(_group_height(group, width) + 4 for group in groups)


def _group_height(group: Group, width: float) -> float:
    return _crowd_height(group.units, width - 8) + (16 if group.name else 0)


def _groups(box: Svg, groups: Sequence[Group], width: float, tokens: Tokens) -> None:
    top = 0.0
    for group in groups:
        if group.name:
            box.rect("group", 4, top, width - 8, _group_height(group, width), 6)
            box.text("middle faint", width / 2, top + 8, group.name, 8.5, width - 10)
        _crowd(box.at(4, top + (14 if group.name else 0)), group.units, width - 8, tokens)
        top += _group_height(group, width) + 4


def _crowd_height(units: Sequence[int], width: float) -> float:
    return -(-len(units) // int(width // _CELL)) * _CELL


def _crowd(svg: Svg, units: Sequence[int], width: float, tokens: Tokens) -> None:
    """Markers in centred lines."""
    each = int(width // _CELL)
    for line, first in enumerate(range(0, len(units), each)):
        abreast = units[first : first + each]
        for place, unit in enumerate(abreast):
            x = width / 2 + (place - (len(abreast) - 1) / 2) * _CELL
            tokens.draw(svg, unit, x, (line + 0.5) * _CELL, _RADIUS)
