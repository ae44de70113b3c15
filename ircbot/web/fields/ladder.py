"""Draws ranges in brackets."""

from markupsafe import Markup

from ircbot.engine.picture import Ladder
from ircbot.web.fields.crowds import RADIUS, WIDTH, crowd_height, draw_crowd
from ircbot.web.svg import Svg
from ircbot.web.tokens import Tokens

_HEADING = 20


def draw_ladder(ladder: Ladder, tokens: Tokens) -> Markup:
    svg, margin = Svg(), 36
    step, top = (WIDTH - margin) / len(ladder.rungs), float(_HEADING)
    for rung, name in enumerate(ladder.rungs):
        svg.text("middle faint", margin + step * (rung + 0.5), 8, name, 8.5)
    for unit, foes in ladder.rows.items():
        if not foes:
            continue
        rungs = [[foe for foe in foes if foes[foe] == rung] for rung in range(len(ladder.rungs))]
        height = max(crowd_height(crowd, step) for crowd in rungs) + 10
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
        tokens.draw(svg, unit, 16, middle, RADIUS)
        for rung, crowd in enumerate(rungs):
            y = middle - crowd_height(crowd, step) / 2
            draw_crowd(svg.at(margin + step * rung, y), crowd, step, tokens)
        top += height + 4
    ranges = (
        f"{tokens.name(unit)} to {tokens.name(foe)}: {ladder.rungs[rung]}"
        for unit, foes in ladder.rows.items()
        for foe, rung in foes.items()
    )
    return svg.finish("field", WIDTH, top - 3, ". ".join(ranges))
