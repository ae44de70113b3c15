"""Whether the drawings tell the truth, and can be read."""

import random
import re
from importlib.resources import files
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from ircbot.engine import picture
from ircbot.engine.kernel.fight import Unit
from ircbot.web.fields import draw_field
from ircbot.web.tokens import Tokens

TANGLE = (
    "Alpha-Bravo Bravo-Charlie Alpha-Delta Delta-Echo Alpha-Fox Fox-Golf Bravo-Golf Fox-Charlie"
)


def drawn(pairs, crowd=0):
    """Any crowd is in the second pair's first zone, two to an Engage."""
    links, pairs = {}, list(pairs)
    for one, other in pairs:
        links.setdefault(one, []).append(other)
        links.setdefault(other, []).append(one)
    units = [Unit(id=n, name=f"Adder {n}", sheet="Adder") for n in range(crowd)]
    groups = {pairs[1][0]: [picture.Group(f"Engage {n}", (n, n + 1)) for n in range(0, crowd, 2)]}
    field = draw_field(picture.Places(links, groups), Tokens(units), [])
    return ElementTree.fromstring(field.drawing)


def random_pairs(seed):
    dice, names = random.Random(seed), "ABCDEFGHIJKL"[: 4 + seed % 9]
    tree = {(names[dice.randrange(max(0, n - 1 - seed % 4), n)], names[n]) for n in range(1, len(names))}  # fmt: skip
    return sorted(tree | {tuple(sorted(dice.sample(names, 2))) for _ in range(seed % 5)})


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def places_under(way, svg):
    corners = [numbers(point) for point in way.get("points").split()]
    points = [
        (x + (far_x - x) * step / 40, y + (far_y - y) * step / 40)
        for (x, y), (far_x, far_y) in pairwise(corners)
        for step in range(41)
    ]
    for place in svg.findall("g/g[@data-place]"):
        (left, top), box = numbers(place.get("transform")), place.find("rect")
        right, bottom = left + float(box.get("width")), top + float(box.get("height"))
        if any(left <= x <= right and top <= y <= bottom for x, y in points):
            yield place.get("data-place")


@pytest.mark.parametrize(
    "pairs", [[pair.split("-") for pair in TANGLE.split()], *map(random_pairs, range(40))]
)
@pytest.mark.parametrize("crowd", [0, 8, 40])
def test_a_link_touches_its_two_zones_and_no_other(pairs, crowd):
    svg = drawn(pairs, crowd)
    touched = [sorted(places_under(way, svg)) for way in svg.iter("polyline")]
    assert sorted(touched) == sorted(map(sorted, pairs))


def test_a_crowd_in_one_zone_does_not_stretch_the_others():
    quarry = [pair.split("-") for pair in ["Ridge-Pit", "Road-Pit", "Ridge-Woods", "Woods-Road", "Pit-Lake"]]  # fmt: skip
    _, _, width, height = numbers(drawn(quarry, 40).get("viewBox"))
    assert (width, height < 500) == (372, True)


def test_long_names_of_zones_are_shown_whole():
    names = ["Collapsed Bridge", "Collapsed Barracks", "Yard", "Gate"]
    places = drawn(pairwise(names)).findall("g/g[@data-place]")
    assert [" ".join(text.text for text in place.iter("text")) for place in places] == names


def test_no_two_markers_are_alike_and_none_reads_as_a_square():
    sheets = [(sheet, f"{sheet} {n}") for sheet in ("Levy", "Lark", "L") for n in range(1, 13)]
    sheets += [(name, name) for name in ("R2", "Le", "Lee", "7")]
    units = [Unit(id=i, name=name, sheet=sheet, side=0) for i, (sheet, name) in enumerate(sheets)]
    labels = list(map(Tokens(units).label, range(len(units))))
    assert (labels[0], labels[13]) == ("Le1", "La2")
    assert len(set(labels)) == len(labels)
    assert not [label for label in labels if re.fullmatch(r"[A-Z]?\d+", label)]


def luminance(colour):
    shares = (byte / 255 for byte in bytes.fromhex(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("ground", ["land", "sea", "space", "sound"])
def test_grid_lines_have_a_contrast_of_three_in_light_and_dark(ground):
    style = files("ircbot.web").joinpath("static", "board.css").read_text(encoding="utf-8")
    lines, grounds = (re.findall(rf"--{name}: #(\w+)", style) for name in ("grid", ground))
    assert len(lines) == 2
    for pair in zip(lines, grounds, strict=True):
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 3
