"""A fight as someone may see it. Of a secret unit, that is its place and its health in words."""

from itertools import chain, repeat
from typing import Any

from ircbot.engine import Fight, Question, Unit, health_in_words
from ircbot.engine.kernel import agenda
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.picture import Card, Picture
from ircbot.table.visibility import PUBLIC, Viewer
from ircbot.text import numbered, series

#: A larger fight is shown side by side.
_MOST_IN_ONE_LIST = 4


def overview(game: AnyGame, fight: Fight[Any], viewer: Viewer) -> list[str]:
    headline, *rest = game.narrator.overview(fight) or [""]
    standing = fight.standing()
    sees_all = all(map(viewer.sees_figures_of, fight.units))
    if sees_all and len(standing) <= _MOST_IN_ONE_LIST:
        return [headline, *rest]
    told = [headline]
    for number, side in enumerate(sorted({unit.side for unit in standing})):
        first, *others = _side(game, fight, [one for one in standing if one.side == side], viewer)
        told += (f"Against them: {first}" if number else first, *others)
    if sees_all:
        glances = {game.narrator.glance(fight, unit) for unit in standing}
        if glances.issubset(rest):
            told += (one for one in rest if one not in glances)
    return told


def _side(game: AnyGame, fight: Fight[Any], units: list[Unit], viewer: Viewer) -> list[str]:
    """Copies that are unhurt need only their places."""
    fresh = [unit for unit in units if unit.copy and game.health(fight, unit) >= 1]
    by_place: dict[str, list[str]] = {}
    for unit in fresh if fresh[1:] else ():
        by_place.setdefault(game.narrator.place(fight, unit), []).append(unit.name)
    listed = series(_placed(series(numbered(names)), place) for place, names in by_place.items())
    glances = (
        game.narrator.glance(fight, unit)
        if viewer.sees_figures_of(unit)
        else _glance(game, fight, unit)
        for unit in units
        if not (listed and unit in fresh)
    )
    return [*glances, *([f"{listed} are unhurt."] if listed else [])]


def _placed(names: str, place: str) -> str:
    """`Levy 2 on C4`, or `Grunts 1-3 (Long to Wren)`."""
    return f"{names} ({place})" if place[:1].isupper() else f"{names} {place}".strip()


def condition(game: AnyGame, fight: Fight[Any], unit: Unit, viewer: Viewer) -> list[str]:
    if viewer.sees_figures_of(unit):
        return game.narrator.condition(fight, unit)
    used = f"It has used: {series(unit.weapons_shown)}." if unit.weapons_shown else ""
    scanned = game.narrator.scans(fight, unit)[: unit.times_scanned] if unit.times_scanned else []
    return [_glance(game, fight, unit), used, *scanned]


def allows_odds(game: AnyGame, fight: Fight[Any], unit: Unit, viewer: Viewer) -> bool:
    """One scan shows enough of a foe and all its copies. A boss must have nothing left to show."""
    if viewer.sees_figures_of(unit) or unit.is_familiar:
        return True
    if unit.is_boss:
        return unit.times_scanned >= len(game.narrator.scans(fight, unit))
    return any(other.times_scanned for other in fight.units if other.sheet == unit.sheet)


def open_question(game: AnyGame, fight: Fight[Any]) -> Question | None:
    """With its options as people number them."""
    if not (asked := agenda.open_question(fight)) or not asked.options:
        return asked
    return asked._replace(options=tuple(game.narrator.menu(fight, asked)))


def question(
    game: AnyGame, fight: Fight[Any], asked: Question, viewer: Viewer
) -> tuple[str, Question]:
    """Its words, and the question without any options that the viewer must not see."""
    if viewer.sees_figures_of(fight.units[asked.unit]):
        return game.narrator.ask(fight, asked), asked
    return "Your choice?" if asked.options else "Orders?", asked._replace(options=())


def picture(game: AnyGame, fight: Fight[Any]) -> Picture:
    """With a card for every unit."""
    drawn = game.picture(fight)
    cards = [
        card if PUBLIC.sees_figures_of(unit) else _card(game, fight, unit)
        for unit, card in zip(fight.units, chain(drawn.cards, repeat(Card(""))), strict=False)
    ]
    return drawn._replace(cards=cards)


def _glance(game: AnyGame, fight: Fight[Any], unit: Unit) -> str:
    if unit.out:
        return f"{unit.name} is out ({unit.out})."
    return f"{unit.name}: {', '.join(_what_shows(game, fight, unit))}."


def _card(game: AnyGame, fight: Fight[Any], unit: Unit) -> Card:
    if unit.out:
        return Card("")
    return Card("; ".join(_what_shows(game, fight, unit)), tags=unit.weapons_shown)


def _what_shows(game: AnyGame, fight: Fight[Any], unit: Unit) -> list[str]:
    facts = (health_in_words(game.health(fight, unit)), game.narrator.place(fight, unit))
    return list(filter(None, facts))
