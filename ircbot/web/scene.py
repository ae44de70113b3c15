"""One moment of a fight, ready for a template."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.picture import Card, Ladder, Picture
from ircbot.table.fights import sightings
from ircbot.text import numbered, series
from ircbot.web.cards import damage_in_words, draw_card
from ircbot.web.fields import draw_field
from ircbot.web.fields.marks import Field
from ircbot.web.goals import Goals, goal_places, goals_of
from ircbot.web.players import AUTOPILOT, Player
from ircbot.web.taps import NO_TAPS, Taps
from ircbot.web.tokens import Tokens

#: A ladder with more markers than this would be screens tall, and is told in words.
_MOST_ON_A_LADDER = 36
#: A grid with a longer side does not fit a phone's screen with squares that can be tapped.
_MOST_UNZOOMED = 11
_MOST_FOES_LISTED = 8
_BY_REACH = {"target": "In reach", "later": "After a move", "": "Foes"}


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
    #: Its foes, nearest first: by their ranges on a ladder, and otherwise by its reach.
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
        boosts = (f"{one.label} {one.amount:+} {one.roll}".strip() for one in self.unit.boosts)
        return [*self.card.tags, *boosts]


class Turn(NamedTuple):
    figure: Figure
    when: Literal["past", "now", "later"]


class Scene(NamedTuple):
    picture: Picture
    field: Field | None
    #: Those whose ranges are listed, in place of a ladder that would be too tall.
    listed: list[Figure]
    order: list[Turn]
    #: Played units first, and then by side. The order holds all through a fight.
    figures: list[Figure]
    goals: Goals | None

    @property
    def can_zoom(self) -> bool:
        field = self.field
        return field is not None and max(len(field.columns), len(field.rows)) > _MOST_UNZOOMED

    @property
    def has_map(self) -> bool:
        return self.field is not None and not isinstance(self.picture.field, Ladder)


def scene(
    game: AnyGame,
    fight: Fight[Any],
    players: Mapping[int, Player],
    awaited: int | None = None,
    in_view: int | None = None,
    taps: Taps = NO_TAPS,
) -> Scene:
    """The `taps` are for the unit that is `in_view`."""
    picture, tokens = sightings.picture(game, fight), Tokens(fight.units)
    ladder = picture.field if isinstance(picture.field, Ladder) else Ladder([], {})
    figures = [
        Figure(
            unit,
            players.get(unit.id, AUTOPILOT),
            unit.id == awaited,
            card,
            _ranges(ladder, fight.units, unit.id)
            or (_by_reach(fight.foes(unit), taps) if unit.id == in_view else []),
            tokens,
        )
        for unit, card in zip(fight.units, picture.cards, strict=True)
    ]
    is_crowded = sum(map(len, ladder.rows.values())) > _MOST_ON_A_LADDER
    field = None if is_crowded else picture.field
    return Scene(
        picture,
        draw_field(field, Tokens(fight.units, awaited, in_view, taps), goal_places(fight)),
        [figures[unit_id] for unit_id in ladder.rows if is_crowded],
        [*_turns(picture, figures, awaited)],
        sorted(figures, key=lambda figure: (not figure.player.nick, figure.unit.side)),
        goals_of(game, fight),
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


def _by_reach(foes: list[Unit], taps: Taps) -> list[Range]:
    """Of a crowd, only those who can be attacked. The map has the rest."""
    marks = {unit_id: tap.mark for unit_id, tap in taps.units.items()}
    by_mark = {mark: [foe for foe in foes if marks.get(foe.id) == mark] for mark in _BY_REACH}
    if len(foes) > _MOST_FOES_LISTED:
        del by_mark[""]
    return [Range(_BY_REACH[mark], units) for mark, units in by_mark.items() if units]
