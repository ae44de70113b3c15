"""One moment of a fight, ready for a template."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.referee.fights import sightings
from ircbot.referee.fights.goal_status import goal_status
from ircbot.referee.tables.state import Table
from ircbot.store import Store
from ircbot.web.cards import draw_card
from ircbot.web.fields import draw_field
from ircbot.web.tokens import Tokens


class Figure(NamedTuple):
    unit: Unit
    #: A nick, or "" for the autopilot.
    player: str
    awaited: bool
    badge: Markup
    caption: str
    drawing: Markup
    tags: Sequence[str]


class Scene(NamedTuple):
    field: Markup
    order: list[Figure]
    #: By side, with those that are out last.
    figures: list[Figure]
    key: str
    #: The mission's name, or "".
    mission: str
    goals: list[str]


def players(store: Store, table: Table, fight: Fight[Any]) -> dict[int, str]:
    """The nick behind each unit that a person plays."""
    nicks = {person.id: person.nick for person in store.people()}
    people = {unit.id: table.player_of(unit) for unit in fight.units}
    behind = table.fight.players if table.fight and fight.over else people
    return {unit_id: nicks[person] for unit_id, person in behind.items() if person in nicks}


def scene(
    game: AnyGame, fight: Fight[Any], nicks: dict[int, str], awaited: int | None = None
) -> Scene:
    picture, badges = sightings.picture(game, fight), Tokens(fight.units)
    figures = [
        Figure(
            unit,
            nicks.get(unit.id, ""),
            unit.id == awaited,
            badges.badge(unit.id),
            card.caption,
            draw_card(card),
            [*card.tags, *(f"{boost.label} {boost.amount:+}" for boost in unit.boosts)],
        )
        for unit, card in zip(fight.units, picture.cards, strict=True)
    ]
    return Scene(
        draw_field(picture.field, Tokens(fight.units, awaited), _goal_places(fight)),
        [figures[unit_id] for unit_id in picture.order if not fight.units[unit_id].out],
        sorted(figures, key=lambda figure: (bool(figure.unit.out), figure.unit.side)),
        picture.key,
        fight.mission_state.name if fight.mission_state else "",
        goal_status(game, fight),
    )


def _goal_places(fight: Fight[Any]) -> list[str]:
    state = fight.mission_state
    return [goal.place for goal in (*state.win, *state.lose) if goal.place] if state else []
