"""Each player's dice, against what fair dice would give."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from ircbot.engine.kernel.rolls import Roll
from ircbot.table.luck import against_fair
from ircbot.web.svg import Svg

_WIDTH, _HEIGHT, _LABELS = 300, 64, 14


class Luck(NamedTuple):
    player: str
    sides: int
    faces: Counter[int]

    @property
    def dice(self) -> int:
        return self.faces.total()

    @property
    def average(self) -> float:
        return sum(self.faces.elements()) / self.dice

    @property
    def expected(self) -> float:
        return (self.sides + 1) / 2

    @property
    def verdict(self) -> str:
        return against_fair({self.sides: (self.dice, sum(self.faces.elements()))})

    @property
    def drawing(self) -> Markup:
        """A bar for each face, and a line at the count that each should have."""
        svg, step, fair = Svg(), _WIDTH / self.sides, self.dice / self.sides
        scale = (_HEIGHT - 2) / max(self.faces.values())
        for face in range(1, self.sides + 1):
            x, height = step * (face - 1), scale * self.faces[face]
            svg.rect("bar", x + 2, _HEIGHT - height, step - 4, height, 2)
            svg.text("middle faint", x + step / 2, _HEIGHT + _LABELS / 2 + 1, str(face), 9)
        svg.add("path", "fair", d=f"M0 {_HEIGHT - scale * fair:.1f}H{_WIDTH}")
        counts = ", ".join(f"{count} of {face}" for face, count in sorted(self.faces.items()))
        return svg.finish("machine", _WIDTH, _HEIGHT + _LABELS, counts)


def luck(rolls: Mapping[str, Iterable[Roll]], sides: int) -> list[Luck]:
    faces = {
        who: Counter(face for roll in own for face in roll.faces) for who, own in rolls.items()
    }
    return [Luck(player, sides, counts) for player, counts in faces.items() if counts]
