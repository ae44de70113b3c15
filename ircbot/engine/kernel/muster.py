"""From `Ace at C4, 3 Grunt vs Baron` to units in a fight."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import msgspec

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

NEEDS_TWO_SIDES = 'A fight needs someone on each side of "vs".'
_VERSUS = re.compile(r"(?<!\S)vs\.?(?!\S)", re.IGNORECASE)
#: These can be part of a name, such as Mark V, so they count only where there is no `vs`.
_OTHER_VERSUS = re.compile(r"(?<!\S)(?:v\.?|[Vv]ersus)(?!\S)")


class Entrant(NamedTuple):
    sheet: FighterSheet
    #: How many numbered copies, or 0 for the one that the sheet describes.
    copies: int
    #: What followed its own `at`, or "".
    place: str = ""
    #: The name of a copy that has left the fight, and is to come back.
    returning: str = ""


def read_sides(text: str, game: AnyGame, shelf: Shelf) -> list[list[Entrant]]:
    versus = _VERSUS if _VERSUS.search(text) else _OTHER_VERSUS
    sides = [read_entrants(side, game, shelf) for side in versus.split(text)]
    if len(sides) < 2 or not all(sides):
        raise Misuse(NEEDS_TWO_SIDES)
    return sides


def read_entrants(text: str, game: AnyGame, shelf: Shelf) -> list[Entrant]:
    sheets = by_name(shelf.all(FighterSheet))
    entrants = []
    for item in map(Arguments, Arguments(text).items()):
        place, counted = item.split_off(" at "), fold(item.text)[:1].isdigit()
        copies = item.number("the number of copies", 1, MAX_UNITS) if counted else 0
        name = item.rest()
        if counted and not matching(name, sheets):
            name = fold(name).removesuffix("s")
        entrants.append(Entrant(find(name, sheets, game.fighter.name), copies, place))
    return entrants


def stage_for(
    game: AnyGame, sides: list[list[Entrant]], stage: Callable[[str], Fight[Any]]
) -> Fight[Any]:
    """Takes the fight's own place from the last entrant, unless only a unit can be there."""
    last = sides[-1][-1]
    own = Arguments(last.place)
    if not (place := own.split_off(" at ")):
        place = own.rest()
    try:
        fight = stage(place)
    except Refusal:
        if own or not _is_for_a_unit(game, sides, fight := stage("")):
            raise
        return fight
    sides[-1][-1] = last._replace(place=own.text)
    return fight


def recruit(
    game: AnyGame, fight: Fight[Any], shelf: Shelf, entrant: Entrant, side: int
) -> Iterator[Unit]:
    """Adds a fresh unit, or one for each copy, and yields it before it is placed."""
    for _ in range(entrant.copies or 1):
        check_room(fight)
        yield enlist(fight, fresh_unit(game, shelf, entrant, side))


def fresh_unit(game: AnyGame, shelf: Shelf, entrant: Entrant, side: int) -> Unit:
    """A copy is the GM's, so no change that a player made to a borrowed sheet reaches it."""
    sheet = entrant.sheet
    if entrant.copies and shelf.originals:
        shelf = shelf.plus(shelf.originals)
        sheet = shelf.get(type(sheet), sheet.name) or sheet
    unit: Unit = game.unit(sheet, shelf)
    unit.name = unit.sheet = sheet.name
    unit.side, unit.copy, unit.manner = side, bool(entrant.copies), sheet.manner
    unit.prizes = list(sheet.prizes)
    return unit


def copy_of(unit: Unit) -> Unit:
    return msgspec.json.decode(msgspec.json.encode(unit), type=type(unit))


def enlist(fight: Fight[Any], unit: Unit) -> Unit:
    """Adds it to the fight, with a number after its name if it is a copy or the name is taken."""
    if len(fight.units) >= MAX_EVER:
        raise Refusal(f"At most {MAX_EVER} units can pass through one fight.")
    unit.id, unit.name = len(fight.units), _free_name(fight, unit.name, unit.copy)
    fight.units.append(unit)
    return unit


def check_room(fight: Fight[Any]) -> None:
    if len(fight.standing()) >= MAX_UNITS:
        raise Refusal(f"A fight holds at most {MAX_UNITS} units.")


def deploy(game: AnyGame, play: Play[Any], shelf: Shelf, sides: list[list[Entrant]]) -> None:
    """Fills a newly staged fight with fresh units."""
    recruits = (
        (unit, entrant.place)
        for side, entrants in enumerate(sides)
        for entrant in entrants
        for unit in recruit(game, play.fight, shelf, entrant, side)
    )
    place_all(game, play, recruits)


def place_all(game: AnyGame, play: Play[Any], recruits: Iterable[tuple[Unit, str]]) -> None:
    """Those with a place enter again at the end, since a range is to all the others."""
    placed = []
    for unit, place in recruits:
        game.enter(play, unit, place)
        if place:
            placed.append((unit, place))
    for unit, place in placed:
        game.enter(play, unit, place)


def _is_for_a_unit(game: AnyGame, sides: list[list[Entrant]], fight: Fight[Any]) -> bool:
    *others, last = (entrant.place for side in sides for entrant in side)
    with suppress(Refusal):
        return any(others) or bool(game.ground and game.ground.read(fight, last))
    return False


def _free_name(fight: Fight[Any], name: str, numbered: bool) -> str:
    taken = {fold(unit.name) for unit in fight.units}
    if not numbered and fold(name) not in taken:
        return name
    taken.update(fight.reserved_names)
    names = (f"{name} {number}" for number in count(1 if numbered else 2))
    return next(name for name in names if fold(name) not in taken)
