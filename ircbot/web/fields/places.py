"""Draws named places, and the ways between them."""

from collections.abc import Sequence

from markupsafe import Markup

from ircbot.engine.picture import Group, Places
from ircbot.web.fields.crowds import WIDTH, crowd_height, draw_crowd
from ircbot.web.svg import Svg, wrapped
from ircbot.web.tokens import Tokens

#: The most layers of places that stand side by side, and the room between places.
_MOST_COLUMNS, _GAP = 4, 40
_NAME, _NAME_LINE = 10.5, 12

_Point = tuple[float, float]


def draw_places(places: Places, tokens: Tokens, goals: Sequence[str]) -> Markup:
    svg, layers = Svg(), _layers(places)
    # A short map reads from left to right, and a long one downwards.
    across = len(layers) <= _MOST_COLUMNS
    columns, rows = (len(layers), max(map(len, layers)))[:: 1 if across else -1]
    whole = max(WIDTH, columns * 112)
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
    return crowd_height(group.units, width - 8) + (16 if group.name else 0)


def _groups(box: Svg, groups: Sequence[Group], width: float, tokens: Tokens) -> None:
    top = 0.0
    for group in groups:
        if group.name:
            box.rect("group", 4, top, width - 8, _group_height(group, width), 6)
            box.text("middle faint", width / 2, top + 8, group.name, 8.5, width - 10)
        draw_crowd(box.at(4, top + (14 if group.name else 0)), group.units, width - 8, tokens)
        top += _group_height(group, width) + 4
