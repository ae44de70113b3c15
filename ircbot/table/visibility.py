"""Who may see a sheet, a unit, a roll or a log entry. Nothing else decides that."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ircbot.engine.kernel.fight import Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.rolls import Roll
from ircbot.engine.sheets.shelf import FighterSheet, Sheet, Shelf
from ircbot.store import LogEntry
from ircbot.text import fold

#: What a sheet, a unit or any other thing goes by: its type, and its id among those.
Id = tuple[type, str]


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
    """The secrets that one command has been shown. While there are any, it answers in private."""

    in_private: bool
    #: The command's arguments. In the channel, it sees a secret only if they name one in full.
    typed: str = ""
    has_read_sheets: bool = False
    secrets: set[Id] = field(default_factory=set)

    @property
    def is_private(self) -> bool:
        return self.in_private or bool(self.secrets)


class SecretSheets:
    """Those that are marked, those that need one, and those that only secret ones need."""

    def __init__(self, game: AnyGame, shelf: Shelf, is_open: Callable[[Sheet], bool]) -> None:
        """A sheet that `is_open` is secret only if it is marked, or needs one that is."""
        self._game, self._shelf = game, shelf
        self._ids = {id_of(sheet) for sheet in shelf.all(Sheet) if sheet.secret is True}
        if not self._ids:
            return
        needs = {id_of(sheet): set(map(id_of, self.needs(sheet))) for sheet in shelf.all(Sheet)}
        self._ids |= {one for one, needed in needs.items() if needed & self._ids}
        used = {needed for one in self._ids for needed in needs[one]}
        opened = {id_of(one) for one in shelf.all(Sheet) if id_of(one) in used and is_open(one)}
        public = needs.keys() - self._ids - (used - opened)
        self._ids |= used.difference(public, *(needs[one] for one in public))

    def __bool__(self) -> bool:
        return bool(self._ids)

    def has(self, sheet: Sheet) -> bool:
        return bool(self._ids) and id_of(sheet) in self._ids

    def known_to(self, viewer: Viewer) -> set[Id]:
        """Whoever plays a secret fighter knows it and its machine."""
        if viewer.is_gm or not self._ids:
            return self._ids
        own = [one for one in self._shelf.all(FighterSheet) if fold(one.name) in viewer.seats]
        return self._ids & {id_of(sheet) for one in own for sheet in (one, *self.needs(one))}

    def users_of(self, sheet: Sheet) -> list[Sheet]:
        wanted = id_of(sheet)
        return [one for one in self._shelf.all(Sheet) if wanted in map(id_of, self.needs(one))]

    def needs(self, sheet: Sheet) -> list[Sheet]:
        """The sheets that it refers to, and those that they do.

        A mission has none, since players never see its forces: neither makes the other secret.
        """
        if isinstance(sheet, Mission):
            return []
        direct = self._game.kind_of(sheet).needs(sheet, self._shelf)
        return [*direct, *(further for one in direct for further in self.needs(one))]


def id_of(sheet: Sheet) -> Id:
    return type(sheet), fold(sheet.name)


def is_named(name: str, typed: str) -> bool:
    """Whether a text has the name in full. Both are folded."""
    return name in typed and bool(re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", typed))
