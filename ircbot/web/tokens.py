"""The marker that stands for a unit everywhere. Its shape tells the side, as its colour does."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from ircbot.engine.kernel.fight import Unit
from ircbot.web.svg import Svg

#: Each side's corners, their turn in degrees and their reach. The first is all but a circle.
_SHAPES = ((24, 0, 1.0), (4, 45, 1.28), (4, 0, 1.25), (6, 0, 1.1), (5, -90, 1.12), (5, 90, 1.12))
_BADGE = 28


class Tokens:
    def __init__(self, units: Sequence[Unit], awaited: int | None = None) -> None:
        self._units = units
        self._awaited = awaited
        self._labels: list[str] = []
        for unit in units:
            self._labels.append(next(t for t in _labels_for(unit) if t not in self._labels))

    def name(self, unit_id: int) -> str:
        return self._units[unit_id].name

    def draw(self, svg: Svg, unit_id: int, x: float, y: float, radius: float) -> None:
        unit, label = self._units[unit_id], self._labels[unit_id]
        # Past the sixth side, the same colours come with other shapes.
        lap, colour = divmod(unit.side, len(_SHAPES))
        token = svg.at(x, y, f"token side{colour}" + (" out" if unit.out else ""))
        token.tooltip(unit.name)
        if unit_id == self._awaited:
            token.add("circle", "halo", r=radius * 1.45)
        corners, turn, reach = _SHAPES[(colour + lap) % len(_SHAPES)]
        angles = (math.radians(turn) + math.tau * n / corners for n in range(corners))
        points = ((radius * reach * math.cos(a), radius * reach * math.sin(a)) for a in angles)
        token.polygon("shape", points)
        token.text("middle", 0, 0, label, radius * (1.0 if len(label) < 3 else 0.75))

    def badge(self, unit_id: int) -> Markup:
        """The marker alone, to stand beside a name."""
        svg = Svg()
        self.draw(svg, unit_id, _BADGE / 2, _BADGE / 2, _BADGE * 0.39)
        return svg.finish("badge", _BADGE, _BADGE)


def _labels_for(unit: Unit) -> list[str]:
    """Best first: `G2` for Grunt 2, `Wr` for Wren, and at worst its number in the fight."""
    first, number = unit.name[0].upper(), unit.name.removeprefix(unit.sheet).strip()
    seconds = [number] if number else [letter for letter in unit.name[1:] if letter.isalnum()]
    return [*(first + second for second in seconds or [""]), str(unit.id + 1), f"#{unit.id + 1}"]
