"""Draws where units stand: on a ladder of ranges, on a grid, or in linked places."""

from collections.abc import Sequence

from markupsafe import Markup

from ircbot.engine.picture import Grid, Ladder, Places
from ircbot.web.fields.grid import draw_grid
from ircbot.web.fields.ladder import draw_ladder
from ircbot.web.fields.places import draw_places
from ircbot.web.tokens import Tokens


def draw_field(
    field: Ladder | Grid | Places | None, tokens: Tokens, goals: Sequence[str]
) -> Markup:
    """Nothing, for a map with nothing on it. `goals` are the places to mark."""
    match field:
        case Ladder() if field.rungs and any(field.rows.values()):
            return draw_ladder(field, tokens)
        case Grid() if any(field.rows) and field.terrains:
            return draw_grid(field, tokens, goals)
        case Places() if field.links:
            return draw_places(field, tokens, goals)
    return Markup()
