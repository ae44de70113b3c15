"""What is drawn over a field: goals and reach. Each has a shape or a sign, as well as a colour."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ircbot.web.svg import Svg
from ircbot.web.taps import Mark, Taps
from ircbot.web.tokens import draw_sights

_SWATCH, _INSET = 18, 2.5
_GOALS = {"win": ("★", "to win"), "lose": ("✕", "to lose")}
_REACH: dict[Mark, str] = {
    "move": "{} can move here",
    "firing": "and attack from here",
    "target": "in reach",
    "later": "in reach after a move",
}


class Goal(NamedTuple):
    place: str
    #: `win` or `lose`.
    outcome: str


class KeyEntry(NamedTuple):
    swatch: Markup
    meaning: str


class Field(NamedTuple):
    drawing: Markup
    key: Sequence[KeyEntry] = ()
    #: A grid's labels. They are not in the drawing, so that they stay in view as it scrolls.
    columns: Sequence[str] = ()
    rows: Sequence[str] = ()


def draw_goal(svg: Svg, outcome: str, width: float, height: float) -> None:
    svg.rect(f"goal {outcome}", 0, 0, width, height, 3)
    svg.text(f"middle sign {outcome}", 7, 7, _GOALS[outcome][0], 11)


def draw_reach(svg: Svg, mark: Mark, width: float, height: float) -> None:
    """It can be tapped, even with no mark."""
    svg.rect("spot", 0, 0, width, height)
    if mark:
        svg.rect("lit", _INSET, _INSET, width - 2 * _INSET, height - 2 * _INSET, 4)
    if mark == "firing":
        svg.add("circle", "firing", cx=width / 2, cy=height / 2, r=3)


def terrain_entry(look: str, name: str) -> KeyEntry:
    (svg := Svg()).rect(f"{look} swatch", 0, 0, _SWATCH, _SWATCH)
    return KeyEntry(svg.finish("sample", _SWATCH, _SWATCH), name)


def key_to(goals: Sequence[Goal], taps: Taps) -> Iterator[KeyEntry]:
    """Only what is on the field."""
    for outcome, (_, meaning) in _GOALS.items():
        if places := [goal.place for goal in goals if goal.outcome == outcome]:
            draw_goal(svg := Svg(), outcome, _SWATCH, _SWATCH)
            named = ", ".join(dict.fromkeys(places))
            yield KeyEntry(svg.finish("sample", _SWATCH, _SWATCH), f"{named}: {meaning}")
    used = {tap.mark for tap in (*taps.places.values(), *taps.units.values())}
    for mark, meaning in _REACH.items():
        if mark in used or (mark == "move" and "firing" in used):
            svg = Svg()
            if mark in ("move", "firing"):
                draw_reach(svg, mark, _SWATCH, _SWATCH)
            else:
                draw_sights(svg.at(_SWATCH / 2, _SWATCH / 2), mark, _SWATCH / 3)
            yield KeyEntry(svg.finish("sample", _SWATCH, _SWATCH), meaning.format(taps.whose))
