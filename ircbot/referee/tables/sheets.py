"""The sheets at a table, and the damage that they carry between fights."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ircbot.engine.kernel import muster
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Play
from ircbot.engine.kernel.settings import Setup
from ircbot.engine.parsing.names import by_name
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Sheet, Shelf
from ircbot.referee.tables.state import Wear
from ircbot.referee.tables.transaction import Transaction
from ircbot.sheets.library import machine_digest, pack, shelve
from ircbot.store import StoredSheet
from ircbot.text import fold

MAX_CHANNEL_SHEETS = 500


class TableSheets:
    """It asks for nobody's leave: `SheetAccess` does that."""

    def __init__(self, transaction: Transaction, game: AnyGame) -> None:
        self._transaction = transaction
        self._campaign = transaction.campaign
        self._game = game

    @cached_property
    def _stored(self) -> list[StoredSheet]:
        return self._transaction.store.sheets(self._game.id, self._transaction.channel)

    @cached_property
    def shelf(self) -> Shelf:
        return shelve(self._game, self._stored, self._transaction.channel, self._campaign.rules)

    def fighters(self) -> dict[str, FighterSheet]:
        return by_name(self.shelf.all(FighterSheet))

    def room(self) -> int:
        """How many more sheets the channel may have."""
        written = (key for key in self._transaction.change.sheets if key.game == self._game.id)
        return MAX_CHANNEL_SHEETS - len({*written, *(s.key for s in self._stored if s.key.channel)})

    def write(self, sheet: Sheet) -> None:
        """Stores it for this channel. The library's copy stays as it is."""
        is_new = not self.shelf.get(type(sheet), sheet.name)
        self.shelf.put(sheet)
        self._game.kind_of(sheet).check(sheet, self.shelf)
        stored = pack(self._game, sheet, self._transaction.channel)
        own = {one.key: one for one in self._stored if one.key.channel}
        self._transaction.write_sheet(stored, own.get(stored.key))
        if stored.key not in own and self.room() < 0:
            raise Refusal(f"A channel keeps at most {MAX_CHANNEL_SHEETS} sheets of a game.")
        self._transaction.written.append((sheet.name, is_new))

    def over_budget(self, names: Iterable[str]) -> list[str]:
        """The mark of each fighter of those names that has one."""
        fighters = self.fighters()
        named = (fighters[name] for name in dict.fromkeys(names) if name in fighters)
        return [mark for sheet in named if (mark := self._game.over_budget(sheet, self.shelf))]

    def stage(self, place: str = "") -> Fight[Any]:
        """A fight with nobody in it yet."""
        fight: Fight[Any] = self._game.stage(Setup(place, self.shelf, self._campaign.notes))
        fight.rules = self._transaction.rules(self._game)
        return fight

    def at_rest(self, sheet: FighterSheet) -> tuple[Fight[Any], Unit]:
        """A fighter as it would enter a fight now, alone in a fight that is never stored."""
        self._transaction.checkpoint()
        fight = self.stage()
        play = Play(fight, self._transaction.dice)
        muster.deploy(self._game, play, self.shelf, [[muster.Entrant(sheet, 0)]])
        self.restore_wear(fight, fight.units[0])
        return fight, fight.units[0]

    def machine(self, unit: Unit) -> int:
        return machine_digest(self._game, self.fighters()[unit.sheet], self.shelf)

    def wear(self, sheet: FighterSheet) -> Wear | None:
        """Its lasting damage, which is forgotten once the machine's sheet has changed."""
        wear = self._campaign.wear.get(fold(sheet.name))
        current = wear and wear.machine == machine_digest(self._game, sheet, self.shelf)
        return wear if current else None

    def restore_wear(self, fight: Fight[Any], unit: Unit) -> bool:
        if not (wear := self.wear(self.fighters()[unit.sheet])):
            return False
        for figure in self._game.figures(fight, unit):
            if figure.name in wear.figures:
                figure.set(wear.figures[figure.name])
        return True

    def keep_wear(self, fight: Fight[Any], unit: Unit, machine: int) -> None:
        figures = self._game.figures(fight, unit)
        damage = {f.name: f.value for f in figures if f.repaired not in (None, f.value)}
        self._transaction.checkpoint()
        self._campaign.wear.pop(fold(unit.name), None)
        if damage:
            self._campaign.wear[fold(unit.name)] = Wear(machine, damage)
