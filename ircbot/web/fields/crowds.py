"""The measures that fields share, and markers that stand together."""

from collections.abc import Sequence

from ircbot.web.svg import Svg
from ircbot.web.tokens import Tokens

#: Drawings are laid out for a phone, and scale up from there.
WIDTH = 372
#: The room for one marker, and its radius.
CELL, RADIUS = 26, 10


def crowd_height(units: Sequence[int], width: float) -> float:
    return -(-len(units) // int(width // CELL)) * CELL


def draw_crowd(svg: Svg, units: Sequence[int], width: float, tokens: Tokens) -> None:
    """Markers in centred lines."""
    each = int(width // CELL)
    for line, first in enumerate(range(0, len(units), each)):
        abreast = units[first : first + each]
        for place, unit in enumerate(abreast):
            x = width / 2 + (place - (len(abreast) - 1) / 2) * CELL
            tokens.draw(svg, unit, x, (line + 0.5) * CELL, RADIUS)
