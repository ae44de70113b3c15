"""Builds SVG as a tree, so that whatever a user wrote can only ever be text."""

import textwrap
import unicodedata
from collections.abc import Iterable
from itertools import accumulate
from xml.etree import ElementTree

from markupsafe import Markup

#: A narrow letter's width as a share of the font's size. Fonts differ, so it errs on the wide side.
_LETTER = 0.56


class Svg:
    """An element. Colours and fonts come from the style sheet, by class."""

    def __init__(self, element: ElementTree.Element | None = None) -> None:
        self._element = ElementTree.Element("svg") if element is None else element

    def add(self, tag: str, style: str = "", **attributes: float | str) -> "Svg":
        stated = ((name, value) for name, value in attributes.items() if value != 0)
        fields = {name.replace("_", "-"): _plain(value) for name, value in stated}
        fields |= {"class": style} if style else {}
        return Svg(ElementTree.SubElement(self._element, tag, fields))

    def at(self, x: float, y: float, style: str = "", **attributes: str) -> "Svg":
        return self.add("g", style, transform=f"translate({_plain(x)} {_plain(y)})", **attributes)

    def rect(
        self, style: str, x: float, y: float, width: float, height: float, rx: int = 0
    ) -> None:
        self.add("rect", style, x=x, y=y, width=width, height=height, rx=rx)

    def polygon(self, style: str, points: Iterable[tuple[float, float]]) -> None:
        self.add("polygon", style, points=_listed(points))

    def polyline(self, style: str, points: Iterable[tuple[float, float]]) -> None:
        self.add("polyline", style, points=_listed(points))

    def text(self, style: str, x: float, y: float, text: str, size: float, room: float = 0) -> None:
        """Centred on `y`. One wider than `room` is cut short, and is whole in a tooltip."""
        label = self.add("text", style, x=x, y=y + size * 0.35, font_size=size)
        label._element.text = _fitted(text, room / size / _LETTER) if room else text
        if label._element.text != text:
            label.tooltip(text)

    def tooltip(self, text: str) -> None:
        self.add("title")._element.text = text

    def finish(
        self, style: str, width: float, height: float, meaning: str = "", ems_wide: int = 0
    ) -> Markup:
        """With no `meaning`, it is an ornament that screen readers skip."""
        self._element.attrib |= {"width": f"{ems_wide}em"} if ems_wide else {}
        self._element.attrib |= {"class": style, "viewBox": f"0 0 {_plain(width)} {_plain(height)}"}
        described = {"role": "img", "aria-label": meaning}
        self._element.attrib |= described if meaning else {"aria-hidden": "true"}
        return Markup(ElementTree.tostring(self._element, encoding="unicode"))


def wrapped(text: str, size: float, room: float) -> list[str]:
    """In lines that each fit the room."""
    return textwrap.wrap(text, max(1, int(room / size / _LETTER / max(map(_width, text)))))


def _width(letter: str) -> float:
    return 1.8 if unicodedata.east_asian_width(letter) in "WF" else 1


def _listed(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_plain(x)},{_plain(y)}" for x, y in points)


def _plain(value: float | str) -> str:
    return value if isinstance(value, str) else f"{round(value, 1):g}"


def _fitted(text: str, letters: float) -> str:
    ends = list(accumulate(map(_width, text)))
    if not ends or ends[-1] <= letters:
        return text
    return text[: sum(end <= letters - 1 for end in ends)].rstrip() + "…"
