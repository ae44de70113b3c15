"""Draws named places, and the ways between them."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from markupsafe import Markup

from ircbot.engine.picture import Group, Places
from ircbot.web.fields.crowds import CELL, WIDTH, crowd_height, draw_crowd
from ircbot.web.fields.marks import Goal, draw_goal, draw_reach
from ircbot.web.svg import Svg, wrapped
from ircbot.web.tokens import Tokens

#: A map reads from left to right unless it has more layers, or the fight more units, than these.
_MOST_COLUMNS, _MOST_UNITS = 4, 12
#: The room between layers, and between the places of one.
_GAP, _SIDE_GAP = 28, 14
_NARROWEST, _WIDEST, _LOWEST = 66, 140, 44
_NAME, _NAME_LINE = 10.5, 12
#: The room around a group, its label's height, and the least width that a label needs.
_PADDING, _LABEL, _LABEL_WIDTH = 4, 16, 2 * CELL

_Point = tuple[float, float]


class _Box(NamedTuple):
    """A place's middle, along the way that layers follow each other and across it."""

    along: float
    across: float
    #: Half the thickness of its layer, and its own number in that layer.
    half: float
    number: int


def draw_places(places: Places, tokens: Tokens, goals: Sequence[Goal]) -> Markup:
    svg, layers = Svg(), _layers(places)
    is_sideways = len(layers) <= _MOST_COLUMNS and tokens.count <= _MOST_UNITS
    sizes = _sizes(places, layers, is_sideways, is_crowded=tokens.count > _MOST_UNITS)

    def turned(point: _Point) -> _Point:
        return point if is_sideways else (point[1], point[0])

    boxes, extent = _lay_out([{name: turned(sizes[name]) for name in one} for one in layers])
    width, height = turned(extent)
    field = svg.at(max(0, WIDTH - width) / 2, 0)
    for name, near in places.links.items():
        for other in (one for one in near if name < one):
            field.polyline("way", map(turned, _route(boxes[name], boxes[other])))
    for name, box in boxes.items():
        (x, y), (wide, high) = turned((box.along, box.across)), sizes[name]
        tap = tokens.taps.places.get(name, tokens.taps.elsewhere)
        attributes = tap.attributes if tap else {}
        place = field.at(x - wide / 2, y - high / 2, data_place=name, **attributes)
        groups = places.groups.get(name, ())
        place.rect("place" + (" taken" if groups else ""), 0, 0, wide, high, 3)
        if tap and tap.mark:
            draw_reach(place, "move", wide, high)
        if tap and tap.mark == "firing":
            place.add("circle", "firing", cx=wide - 7, cy=high - 7, r=3)
        for goal in (one for one in goals if one.place == name):
            draw_goal(place, goal.outcome, wide, high)
        _draw_contents(place, name, groups, wide, tokens)
    ways = (f"{name} leads to {', '.join(near)}" for name, near in places.links.items() if near)
    return svg.finish("field", max(WIDTH, width), height, ". ".join(ways))


def _layers(places: Places) -> list[list[str]]:
    """By steps from the first place, so that no link skips a layer."""
    layers, seen = [[first := next(iter(places.links))]], {first}
    while beyond := [n for name in layers[-1] for n in places.links[name] if n not in seen]:
        layers.append(list(dict.fromkeys(beyond)))
        seen.update(beyond)
    return layers


def _sizes(
    places: Places, layers: list[list[str]], is_sideways: bool, *, is_crowded: bool
) -> dict[str, _Point]:
    """Each place is only as tall as what is in it. In a crowd, the fullest are the widest."""
    sizes = {}
    for layer in layers:
        share = WIDTH / len(layers) - _GAP if is_sideways else WIDTH / len(layer) - _SIDE_GAP
        spare = max(0, share - _NARROWEST) * len(layer)
        needs = [1 + sum(len(one.units) for one in places.groups.get(name, ())) for name in layer]
        for name, need in zip(layer, needs, strict=True):
            width = max(_NARROWEST, min(_WIDEST, share))
            if is_crowded:
                width = _NARROWEST + spare * need / sum(needs)
            rows = _rows(places.groups.get(name, ()), width)
            height = _heading(name, width) + sum(_row_height(row, width) for row in rows)
            sizes[name] = width, max(_LOWEST, height)
    return sizes


def _lay_out(layers: list[dict[str, _Point]]) -> tuple[dict[str, _Box], _Point]:
    """Sizes, and the extent of the whole, are along and across."""
    breadths = [sum(size[1] + _SIDE_GAP for size in layer.values()) for layer in layers]
    boxes, start = {}, 0.0
    for layer, breadth in zip(layers, breadths, strict=True):
        thickness = max(size[0] for size in layer.values())
        steps = (size[1] + _SIDE_GAP for size in layer.values())
        edges = pairwise(accumulate(steps, initial=(max(breadths) - breadth) / 2))
        for number, (name, (near, far)) in enumerate(zip(layer, edges, strict=True)):
            along = start + (thickness + _GAP) / 2
            boxes[name] = _Box(along, (near + far) / 2, thickness / 2, number)
        start += thickness + _GAP
    return boxes, (start, max(breadths))


def _route(one: _Box, other: _Box) -> list[_Point]:
    """It crosses only the gap beside its ends' layers, and so passes behind no third place."""
    start, end = sorted((one, other))
    span, edge = end.number - start.number, start.along + start.half
    if start.along != end.along:
        corners = [(edge, start.across), (end.along - end.half, end.across)]
    elif span == 1:
        corners = []
    else:
        bow = edge + _GAP / 2 * (1 - 1 / span)
        corners = [(edge, start.across), (bow, start.across + _GAP)]
        corners += [(bow, end.across - _GAP), (edge, end.across)]
    return [(start.along, start.across), *corners, (end.along, end.across)]


def _heading(name: str, width: float) -> float:
    return (len(_name_lines(name, width)) + 1) * _NAME_LINE


def _name_lines(name: str, width: float) -> list[str]:
    return wrapped(name, _NAME, width - _PADDING)


def _rows(groups: Sequence[Group], width: float) -> list[list[Group]]:
    """As many side by side as fit."""
    rows: list[list[Group]] = []
    for group in groups:
        if not rows or _row_width([*rows[-1], group], width) > width - _PADDING:
            rows.append([])
        rows[-1].append(group)
    return rows


def _row_width(row: list[Group], width: float) -> float:
    return sum(_group_size(group, width)[0] + _PADDING for group in row)


def _row_height(row: list[Group], width: float) -> float:
    return max(_group_size(group, width)[1] for group in row) + _PADDING


def _group_size(group: Group, room: float) -> _Point:
    width = min(room - 2 * _PADDING, max(_LABEL_WIDTH, CELL * len(group.units)) + _PADDING)
    return width, crowd_height(group.units, width) + (_LABEL if group.name else 0)


def _draw_contents(
    place: Svg, name: str, groups: Sequence[Group], width: float, tokens: Tokens
) -> None:
    for line, words in enumerate(_name_lines(name, width), 1):
        place.text("middle strong", width / 2, line * _NAME_LINE, words, _NAME)
    top = _heading(name, width)
    for row in _rows(groups, width):
        left = (width - _row_width(row, width) + _PADDING) / 2
        for group in row:
            box, (wide, high) = place.at(left, top), _group_size(group, width)
            if group.name:
                box.rect("group", 0, 0, wide, high, 6)
                box.text("middle faint", wide / 2, _LABEL / 2, group.name, 8.5, wide)
            draw_crowd(box.at(0, _LABEL - 2 if group.name else 0), group.units, wide, tokens)
            left += wide + _PADDING
        top += _row_height(row, width)
