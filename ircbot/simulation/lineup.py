"""Finds the game and the sides that a command line means."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ircbot.engine import FighterSheet, Refusal, Shelf, by_name, find_word
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.text import fold, series

MAX_ENTRANTS = 30

Sides = list[list[muster.Entrant]]


class Lineup(NamedTuple):
    game: AnyGame
    shelf: Shelf
    #: For a matrix, each holds one entrant.
    sides: Sides


def line_up(text: str, shelves: Iterable[tuple[AnyGame, Shelf]], matrix: bool) -> Lineup:
    """In the one game whose sheets answer to the names. Whole names count before prefixes."""
    stocked = [(game, shelf) for game, shelf in shelves if shelf.all(FighterSheet)]
    if not stocked:
        raise Refusal("There are no sheets to fight with. Load some, or add --file or --samples.")
    read, found = _entrants if matrix else muster.read_sides, []
    for game, shelf in stocked:
        with suppress(Refusal):
            found.append(Lineup(game, shelf, read(text, game, shelf)))
    found = [lineup for lineup in found if _all_in(text, lineup.sides)] or found
    if len(found) > 1:
        raise Refusal(
            f"Which game? Add {series((f'--game {one.game.id}' for one in found), 'or')}."
        )
    if found:
        return found[0]
    game, shelf = max(stocked, key=lambda pair: _mentions(text, pair[1]))
    return Lineup(
        game, shelf, read(text, game, shelf)
    )  # It refuses, in the likeliest game's words.


def party_for(mission: str, text: str, shelves: Iterable[tuple[AnyGame, Shelf]]) -> Lineup:
    """Its one side is the party, in the game that has a mission of that name."""
    games = [(game, shelf, by_name(shelf.all(Mission))) for game, shelf in shelves]
    name = find_word(mission, (name for _, _, missions in games for name in missions), "mission")
    (game, shelf), *others = ((game, shelf) for game, shelf, missions in games if name in missions)
    if others:
        options = (f"--game {one.id}" for one, _ in [(game, shelf), *others])
        raise Refusal(f"Which game? Add {series(options, 'or')}.")
    listed = text if "," in text else _with_commas(text, shelf)
    return Lineup(game, shelf, [muster.read_entrants(listed, game, shelf)])


def _entrants(text: str, game: AnyGame, shelf: Shelf) -> Sides:
    """Names with commas or spaces between them; or with none, all who are ready and no secret."""
    ready = [one for one in shelf.all(FighterSheet) if not one.secret and game.is_ready(one, shelf)]
    entries = [muster.Entrant(sheet, 0) for sheet in ready]
    if text:
        listed = text if "," in text else _with_commas(text, shelf)
        entries = muster.read_entrants(listed, game, shelf)
    entries = list({(entry.sheet.name, entry.copies): entry for entry in entries}.values())
    if not 2 <= len(entries) <= MAX_ENTRANTS:
        raise Refusal(f"A matrix takes 2 to {MAX_ENTRANTS} different names, not {len(entries)}.")
    return [[entry] for entry in entries]


def _with_commas(text: str, shelf: Shelf) -> str:
    """A word stays with the one before it if that is a count, or if they start a name together."""
    names, items = [f"{fold(sheet.name)} " for sheet in shelf.all(FighterSheet)], [""]
    for word in text.split():
        longer = f"{items[-1]} {word}".strip()
        start = f"{fold(longer).lstrip('0123456789 ')} "
        if not items[-1] or items[-1].isdigit() or any(name.startswith(start) for name in names):
            items[-1] = longer
        else:
            items.append(word)
    return ",".join(items)


def _all_in(text: str, sides: Sides) -> bool:
    return all(fold(entry.sheet.name) in fold(text) for side in sides for entry in side)


def _mentions(text: str, shelf: Shelf) -> int:
    return sum(fold(sheet.name) in fold(text) for sheet in shelf.all(FighterSheet))
