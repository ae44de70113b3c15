"""From `Ace, 3 Grunt vs Baron` to units in a fight."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Play
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.parsing.names import by_name, find, matching
from ircbot.engine.refusal import Misuse, Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Shelf
from ircbot.text import fold

MAX_UNITS = 40
#: Those that are out stay in the record, which must not grow without end.
MAX_EVER = 120

_VERSUS = re.compile(r"(?<!\S)vs\.?(?!\S)", re.IGNORECASE)
#: These can be part of a name, such as Mark V, so they count only where there is no `vs`.
_OTHER_VERSUS = re.compile(r"(?<!\S)(?:v\.?|[Vv]ersus)(?!\S)")


class Entrant(NamedTuple):
    sheet: FighterSheet
    #: How many numbered copies, or 0 for the one that the sheet describes.
    copies: int


def read_sides(text: str, game: AnyGame, shelf: Shelf) -> list[list[Entrant]]:
    versus = _VERSUS if _VERSUS.search(text) else _OTHER_VERSUS
    sides = [read_entrants(side, game, shelf) for side in versus.split(text)]
    if len(sides) < 2 or not all(sides):
        raise Misuse('A fight needs someone on each side of "vs".')
    return sides


def read_entrants(text: str, game: AnyGame, shelf: Shelf) -> list[Entrant]:
    sheets = by_name(shelf.all(FighterSheet))
    entrants = []
    for item in map(Arguments, Arguments(text).items()):
        counted = fold(item.text)[0].isdigit()
        copies = item.number("the number of copies", 1, MAX_UNITS) if counted else 0
        name = item.rest()
        if counted and not matching(name, sheets):
            name = fold(name).removesuffix("s")
        entrants.append(Entrant(find(name, sheets, game.fighter.name), copies))
    return entrants


def recruit(
    game: AnyGame, fight: Fight[Any], shelf: Shelf, entrants: list[Entrant], side: int
) -> Iterator[Unit]:
    """Adds a fresh unit for each entrant or copy, and yields it before it is placed."""
    for sheet, copies in entrants:
        for _ in range(copies or 1):
            check_room(fight)
            if len(fight.units) >= MAX_EVER:
                raise Refusal(f"At most {MAX_EVER} units can pass through one fight.")
            unit: Unit = game.unit(sheet, shelf)
            unit.id, unit.side, unit.copy = len(fight.units), side, bool(copies)
            unit.sheet, unit.name = sheet.name, _free_name(fight, sheet.name, unit.copy)
            fight.units.append(unit)
            yield unit


def check_room(fight: Fight[Any]) -> None:
    if len(fight.standing()) >= MAX_UNITS:
        raise Refusal(f"A fight holds at most {MAX_UNITS} units.")


def deploy(game: AnyGame, play: Play[Any], shelf: Shelf, sides: list[list[Entrant]]) -> None:
    """Fills a newly staged fight with fresh units."""
    for side, entrants in enumerate(sides):
        for unit in recruit(game, play.fight, shelf, entrants, side):
            game.enter(play, unit, "")


def _free_name(fight: Fight[Any], name: str, numbered: bool) -> str:
    taken = {fold(unit.name) for unit in fight.units}
    if not numbered and fold(name) not in taken:
        return name
    names = (f"{name} {number}" for number in range(1 if numbered else 2, MAX_EVER + 2))
    return next(name for name in names if fold(name) not in taken)
