"""One moment of a fight, ready for a template."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.picture import Card, Grid, Ladder, Picture
from ircbot.table.fights import sightings
from ircbot.table.fights.goal_status import goal_status
from ircbot.text import numbered, series
from ircbot.web.cards import damage_in_words, draw_card
from ircbot.web.fields import draw_field
from ircbot.web.players import AUTOPILOT, Player
from ircbot.web.tokens import Tokens

#: A ladder with more markers than this would be screens tall, and is told in words.
_MOST_ON_A_LADDER = 36
#: A grid with more columns has markers that are too small for a phone.
_MOST_UNZOOMED = 12


class Range(NamedTuple):
    name: str
    foes: list[Unit]

    @property
    def names(self) -> str:
        return series(numbered(foe.name for foe in self.foes))


class Figure(NamedTuple):
    unit: Unit
    player: Player
    awaited: bool
    card: Card
    #: To its foes, nearest first, in a game that has a ladder.
    ranges: list[Range]
    tokens: Tokens

    @property
    def badge(self) -> Markup:
        return self.tokens.badge(self.unit.id)

    @property
    def drawing(self) -> Markup:
        return draw_card(self.card)

    @property
    def damage(self) -> str:
        return damage_in_words(self.card)

    @property
    def tags(self) -> Sequence[str]:
        return [*self.card.tags, *(f"{one.label} {one.amount:+}" for one in self.unit.boosts)]


class Turn(NamedTuple):
    figure: Figure
    when: Literal["past", "now", "later"]


class Scene(NamedTuple):
    picture: Picture
    field: Markup
    #: Those whose ranges are listed, in place of a ladder that would be too tall.
    listed: list[Figure]
    order: list[Turn]
    #: Played units first, and then by side. The order holds all through a fight.
    figures: list[Figure]
    #: The mission's name, or "".
    mission: str
    goals: list[str]

    @property
    def can_zoom(self) -> bool:
        field = self.picture.field
        return isinstance(field, Grid) and len(field.rows[0]) > _MOST_UNZOOMED


def scene(
    game: AnyGame, fight: Fight[Any], players: Mapping[int, Player], awaited: int | None = None
) -> Scene:
    picture, tokens = sightings.picture(game, fight), Tokens(fight.units)
    ladder = picture.field if isinstance(picture.field, Ladder) else Ladder([], {})
    figures = [
        Figure(
            unit,
            players.get(unit.id, AUTOPILOT),
            unit.id == awaited,
            card,
            _ranges(ladder, fight.units, unit.id),
            tokens,
        )
        for unit, card in zip(fight.units, picture.cards, strict=True)
    ]
    is_crowded = sum(map(len, ladder.rows.values())) > _MOST_ON_A_LADDER
    field = None if is_crowded else picture.field
    return Scene(
        picture,
        draw_field(field, Tokens(fight.units, awaited), _goal_places(fight)),
        [figures[unit_id] for unit_id in ladder.rows if is_crowded],
        [*_turns(picture, figures, awaited)],
        sorted(figures, key=lambda figure: (not figure.player.nick, figure.unit.side)),
        fight.mission_state.name if fight.mission_state else "",
        goal_status(game, fight),
    )


def _turns(picture: Picture, figures: list[Figure], awaited: int | None) -> Iterator[Turn]:
    now = picture.turn
    if now is None and awaited in picture.order:
        now = picture.order.index(awaited)
    for place, unit_id in enumerate(picture.order):
        if not figures[unit_id].unit.out:
            is_past = place < (picture.turn or 0)
            yield Turn(figures[unit_id], "now" if place == now else "past" if is_past else "later")


def _ranges(ladder: Ladder, units: Sequence[Unit], own: int) -> list[Range]:
    """A ladder has each pair once, in the row of either."""
    rungs = {other: row[own] for other, row in ladder.rows.items() if own in row}
    rungs |= ladder.rows.get(own, {})
    return [
        Range(ladder.rungs[rung], [units[foe] for foe in sorted(rungs) if rungs[foe] == rung])
        for rung in sorted(set(rungs.values()))
    ]


def _goal_places(fight: Fight[Any]) -> list[str]:
    state = fight.mission_state
    return [goal.place for goal in (*state.win, *state.lose) if goal.place] if state else []
