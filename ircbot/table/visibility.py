"""Who may see a sheet, a unit, a roll or a log entry. Nothing else decides that."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ircbot.engine.kernel.fight import Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.rolls import Roll
from ircbot.engine.sheets.shelf import FighterSheet, Sheet, Shelf
from ircbot.store import LogEntry
from ircbot.text import fold

SheetId = tuple[type[Sheet], str]


class Viewer(NamedTuple):
    """Someone who is told something in private. Whatever a channel or a page shows is `PUBLIC`."""

    person: str = ""
    is_gm: bool = False
    #: The folded names of the seats that they hold.
    seats: frozenset[str] = frozenset()

    def sees_entry(self, entry: LogEntry) -> bool:
        return entry.reader is None or entry.reader.person == self.person != ""

    def sees_figures_of(self, unit: Unit) -> bool:
        return not unit.is_secret or self.is_gm or fold(unit.name) in self.seats

    def explained(self, roll: Roll) -> str:
        return roll.explain() if self.is_gm else roll.explain_to_players()


PUBLIC = Viewer()


@dataclass
class Discretion:
    """What one command has handled. A GM can use a secret in the channel without showing it."""

    said_in_private: bool
    #: The command's arguments.
    typed: str = ""
    #: From then on its replies and refusals go to the speaker alone.
    handled_secret: bool = False

    @property
    def is_private(self) -> bool:
        return self.said_in_private or self.handled_secret


class SecretSheets:
    """Those that are marked, those that need one, and those that only secret fighters need."""

    def __init__(self, game: AnyGame, shelf: Shelf, players_own: Iterable[Sheet]) -> None:
        self._game, self._shelf = game, shelf
        self._ids = {id_of(sheet) for sheet in shelf.all(Sheet) if sheet.secret is True}
        if not self._ids:
            return
        needs = {id_of(sheet): set(map(id_of, self.needs(sheet))) for sheet in shelf.all(Sheet)}
        self._ids |= {one for one, needed in needs.items() if needed & self._ids}
        machines = {
            id_of(machine)
            for fighter in filter(self.has, shelf.all(FighterSheet))
            for machine in game.kind_of(fighter).needs(fighter, shelf)
        }
        in_open_use = (needed for one, needed in needs.items() if one not in self._ids)
        self._ids |= machines.difference(*in_open_use, map(id_of, players_own))

    def __bool__(self) -> bool:
        return bool(self._ids)

    def has(self, sheet: Sheet) -> bool:
        return bool(self._ids) and id_of(sheet) in self._ids

    def known_to(self, viewer: Viewer) -> set[SheetId]:
        """Whoever plays a secret fighter knows it and its machine."""
        if viewer.is_gm or not self._ids:
            return self._ids
        own = [one for one in self._shelf.all(FighterSheet) if fold(one.name) in viewer.seats]
        return self._ids & {id_of(sheet) for one in own for sheet in (one, *self.needs(one))}

    def needs(self, sheet: Sheet) -> list[Sheet]:
        """The sheets that it refers to, and those that they do.

        A mission has none, since players never see its forces: neither makes the other secret.
        """
        if isinstance(sheet, Mission):
            return []
        direct = self._game.kind_of(sheet).needs(sheet, self._shelf)
        return [*direct, *(further for one in direct for further in self.needs(one))]


def id_of(sheet: Sheet) -> SheetId:
    return type(sheet), fold(sheet.name)
