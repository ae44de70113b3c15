"""Draws where units stand: on a ladder of ranges, on a grid, or in linked places."""

from collections.abc import Sequence

from ircbot.engine.picture import Grid, Ladder, Places
from ircbot.web.fields.grid import draw_grid
from ircbot.web.fields.ladder import draw_ladder
from ircbot.web.fields.marks import Field, Goal, key_to
from ircbot.web.fields.places import draw_places
from ircbot.web.tokens import Tokens


def draw_field(
    field: Ladder | Grid | Places | None, tokens: Tokens, goals: Sequence[Goal]
) -> Field | None:
    """None for a map with nothing on it."""
    match field:
        case Ladder() if field.rungs and any(field.rows.values()):
            return Field(draw_ladder(field, tokens), [*key_to((), tokens.taps)])
        case Grid() if any(field.rows) and field.terrains:
            return draw_grid(field, tokens, goals)
        case Places() if field.links:
            return Field(draw_places(field, tokens, goals), [*key_to(goals, tokens.taps)])
    return None
