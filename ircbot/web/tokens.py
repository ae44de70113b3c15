"""The marker that stands for a unit everywhere. Its shape tells the side, as its colour does."""

import math
from collections.abc import Iterator, Sequence
from string import ascii_letters

from markupsafe import Markup

from ircbot.engine.kernel.fight import Unit
from ircbot.web.svg import Svg
from ircbot.web.taps import NO_TAPS, Mark, Taps

#: Each side's corners, their turn in degrees and their reach. The first is a circle.
_SHAPES = ((0, 0, 1.0), (4, 45, 1.28), (4, 0, 1.25), (6, 0, 1.1), (5, -90, 1.12), (5, 90, 1.12))
_BADGE = 28
#: The size of a label's letters, as a share of the radius, by how many it has.
_LETTERS = {2: 1.0, 3: 0.8, 4: 0.62}


class Tokens:
    def __init__(
        self,
        units: Sequence[Unit],
        awaited: int | None = None,
        in_view: int | None = None,
        taps: Taps = NO_TAPS,
    ) -> None:
        """A map is centred on the unit that is `in_view`, and the `taps` are for its player."""
        self._units, self._awaited, self._in_view = units, awaited, in_view
        self.count, self.taps = len(units), taps
        stems: dict[str, str] = {}
        for sheet in dict.fromkeys(unit.sheet for unit in units):
            stems[sheet] = next(stem for stem in _stems(sheet) if stem not in stems.values())
        self._labels = [stems[u.sheet] + u.name.removeprefix(u.sheet).strip() for u in units]

    def name(self, unit_id: int) -> str:
        return self._units[unit_id].name

    def label(self, unit_id: int) -> str:
        return self._labels[unit_id]

    def draw(self, svg: Svg, unit_id: int, x: float, y: float, radius: float) -> None:
        unit, label = self._units[unit_id], self._labels[unit_id]
        # Past the sixth side, the same colours come with other shapes.
        lap, colour = divmod(unit.side, len(_SHAPES))
        tap = self.taps.units.get(unit_id)
        style = f"token side{colour}" + " out" * bool(unit.out)
        style += " in-view" * (unit_id == self._in_view)
        token = svg.at(x, y, style, **(tap.attributes if tap else {}))
        token.tooltip(unit.name)
        if unit_id == self._awaited:
            token.add("circle", "halo", r=radius * 1.45)
        if tap and tap.mark:
            draw_sights(token, tap.mark, radius)
        corners, turn, reach = _SHAPES[(colour + lap) % len(_SHAPES)]
        if corners:
            angles = (math.radians(turn) + math.tau * n / corners for n in range(corners))
            far = radius * reach
            token.polygon("shape", ((far * math.cos(a), far * math.sin(a)) for a in angles))
        else:
            token.add("circle", "shape", r=radius)
        token.text("middle", 0, 0, label, radius * _LETTERS.get(len(label), 0.5))

    def badge(self, unit_id: int) -> Markup:
        """The marker alone, to stand beside a name."""
        svg = Svg()
        self.draw(svg, unit_id, _BADGE / 2, _BADGE / 2, _BADGE * 0.39)
        return svg.finish("badge", _BADGE, _BADGE)


def draw_sights(svg: Svg, mark: Mark, radius: float) -> None:
    """Around a foe who can be attacked."""
    svg.add("circle", f"sights {mark}", r=radius * 1.38)


def _stems(sheet: str) -> Iterator[str]:
    """Best first: `Gr`, then `Gu`, for Grunt. One letter and a number would read as a square."""
    seconds = (letter for letter in sheet[1:] + ascii_letters if letter.isalpha())
    return (sheet[0].upper() + second for second in seconds)
