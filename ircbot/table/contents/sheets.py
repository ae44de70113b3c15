"""The sheets at a table, and the damage that they carry between fights."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ircbot.campaign.wear import apply_damage, damage_after
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.awards import Prize
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.play import Play
from ircbot.engine.kernel.settings import Setup
from ircbot.engine.parsing.names import by_name, exact
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Sheet, Shelf
from ircbot.sheets.library import machine_digest, pack, shelve, unpack
from ircbot.store import SheetKey, StoredSheet
from ircbot.table.contents.histories import add_deed
from ircbot.table.contents.state import Wear
from ircbot.table.contents.transaction import Transaction
from ircbot.table.visibility import SecretSheets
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
    def unfiltered(self) -> Shelf:
        """With every secret. What an actor may see is `SheetAccess.shelf`."""
        return shelve(self._game, self._stored, self._transaction.channel, self._campaign.rules)

    @cached_property
    def secrets(self) -> SecretSheets:
        return SecretSheets(self._game, self.unfiltered, self._is_open)

    def _is_open(self, sheet: Sheet) -> bool:
        """A player's own is; and so is a part that the GM made in the open, for all to buy."""
        if (owner := self.owner(sheet)) in self._transaction.state.gms:
            return self._game.kind_of(sheet).stock is not tuple
        return owner is not None

    @cached_property
    def _as_stored(self) -> Shelf:
        """As it was before this line."""
        return shelve(self._game, self._stored, self._transaction.channel, self._campaign.rules)

    def was_secret(self, sheet: Sheet) -> bool:
        return SecretSheets(self._game, self._as_stored, self._is_open).has(sheet)

    def owner(self, sheet: Sheet) -> str | None:
        return self._campaign.owners.get(self._owner_key(sheet))

    def give(self, sheet: Sheet, person: str) -> None:
        self._campaign.owners[self._owner_key(sheet)] = person

    def disown(self, sheet: Sheet) -> None:
        self._campaign.owners.pop(self._owner_key(sheet), None)

    def _owner_key(self, sheet: Sheet) -> str:
        return f"{self._game.kind_of(sheet).name}/{fold(sheet.name)}"

    def fighters(self) -> dict[str, FighterSheet]:
        return by_name(self.unfiltered.all(FighterSheet))

    def party(self) -> list[FighterSheet]:
        """Those with a player. A secret sheet in a GM's hands is one that is being prepared."""
        party = [
            sheet
            for name, sheet in self.fighters().items()
            if (person := self._campaign.seat(name).person)
            and not (person in self._transaction.state.gms and self.secrets.has(sheet))
        ]
        if not party:
            raise Refusal("Nobody has a seat yet. See !roster, then !play NAME.")
        return party

    def room(self) -> int:
        """How many more sheets the channel may have."""
        written = (key for key in self._transaction.change.sheets if key.game == self._game.id)
        return MAX_CHANNEL_SHEETS - len({*written, *(s.key for s in self._stored if s.key.channel)})

    def write(self, sheet: Sheet) -> None:
        """Stores it for this channel, unchecked. The library's copy stays as it is."""
        self._settle_old_wear()
        self.unfiltered.put(sheet)
        vars(self).pop("secrets", None)
        stored = pack(self._game, sheet, self._transaction.channel)
        own = {one.key: one for one in self._stored if one.key.channel}
        self._transaction.write_sheet(stored, own.get(stored.key))
        if stored.key not in own and self.room() < 0:
            raise Refusal(f"A channel keeps at most {MAX_CHANNEL_SHEETS} sheets of a game.")

    def is_the_channels(self, sheet: Sheet) -> bool:
        key, written = self._key(sheet), self._transaction.change.sheets
        return bool(written[key]) if key in written else any(s.key == key for s in self._stored)

    def in_library(self, sheet: Sheet) -> Sheet | None:
        """The library's sheet of that kind and name."""
        key = self._key(sheet)._replace(channel="")
        return next((unpack(self._game, one) for one in self._stored if one.key == key), None)

    def delete(self, sheet: Sheet) -> None:
        """One of the channel's own. Any that it covered in the library shows again."""
        self._settle_old_wear()
        key = self._key(sheet)
        self._transaction.delete_sheet(key, next((s for s in self._stored if s.key == key), None))
        self.unfiltered.take(sheet)
        vars(self).pop("secrets", None)
        if covered := self.in_library(sheet):
            self.unfiltered.put(covered)
        else:
            self.disown(sheet)
        if isinstance(sheet, FighterSheet):
            add_deed(self._transaction, sheet.name, kind="deleted")
            if not covered:
                self._campaign.seats.pop(fold(sheet.name), None)

    def _key(self, sheet: Sheet) -> SheetKey:
        return pack(self._game, sheet, self._transaction.channel).key

    def keep_secret(self, sheets: Iterable[Sheet]) -> None:
        """For those that were secret for another's sake, which may now have let go of them."""
        for sheet in [one for one in sheets if not self.secrets.has(one)]:
            if not self.secrets.users_of(sheet):
                self.write(replace(sheet, secret=True))

    def reveal(self, sheet: Sheet) -> None:
        """With all that it needs, or it would stay secret for their sake."""
        for one in (sheet, *self.secrets.needs(sheet)):
            if one.secret:
                self.write(replace(one, secret=False))

    def mark_secret(self, units: Iterable[Unit]) -> None:
        """Makes units as secret as their sheets now are."""
        fighters = self.fighters()
        for unit in units:
            if unit.sheet in fighters:
                unit.is_secret = self.secrets.has(fighters[unit.sheet])

    def stage(self, place: str = "", seen: Shelf | None = None) -> Fight[Any]:
        """A fight with nobody in it yet. A refusal names only maps that are on `seen`."""
        setup = Setup(place, seen or self.unfiltered, self._campaign.notes)
        fight: Fight[Any] = self._game.stage(setup)
        fight.rules = self._transaction.rules(self._game)
        return fight

    def at_rest(self, sheet: FighterSheet) -> tuple[Fight[Any], Unit]:
        """A fighter as it would enter a fight now, alone in a fight that is never stored."""
        self._transaction.checkpoint()
        fight = self.on_paper(self.stage(), [[muster.Entrant(sheet, 0)]])
        self.mark_secret(fight.units)
        return fight, fight.units[0]

    def on_paper(self, staged: Fight[Any], sides: list[list[muster.Entrant]]) -> Fight[Any]:
        """Fills a fight that is never stored, with the damage that its units carry."""
        muster.deploy(self._game, Play(staged, self._transaction.dice), self.unfiltered, sides)
        for unit in staged.units:
            if fold(unit.name) == fold(unit.sheet):
                self.restore_wear(staged, unit)
        return staged

    def award(self, sheet: FighterSheet, prize: Prize) -> str:
        """Returns what the game has to add, such as how to spend it."""
        grown, transaction = deepcopy(sheet), self._transaction
        remark = prize.award.give(grown, prize.amount, self.unfiltered, transaction.dice)
        self.write(grown)
        sessions = transaction.store.memory.latest_sessions(transaction.channel)
        session = max((one.number for one in (*sessions, *transaction.change.sessions)), default=0)
        add_deed(transaction, sheet.name, kind="award", session=session, text=prize.with_reason())
        return remark

    def wear(self, sheet: FighterSheet) -> Wear | None:
        """Its lasting damage."""
        return self._wear_of(sheet.name)

    def restore_wear(self, fight: Fight[Any], unit: Unit) -> bool:
        """Says whether that left it damaged."""
        if not (wear := self._wear_of(unit.sheet)):
            return False
        apply_damage(wear.figures, self._game.figures(fight, unit))
        return bool(damage_after({}, self._game.figures(fight, unit)))

    def keep_wear(self, fight: Fight[Any], unit: Unit) -> None:
        before = self._wear_of(unit.name)
        damage = damage_after(before.figures if before else {}, self._game.figures(fight, unit))
        self._transaction.checkpoint()
        self._campaign.wear.pop(fold(unit.name), None)
        if damage:
            self._campaign.wear[fold(unit.name)] = Wear(0, damage)

    def _wear_of(self, name: str) -> Wear | None:
        """What the first release had already forgotten stays forgotten."""
        wear = self._campaign.wear.get(fold(name))
        if wear and wear.machine:
            shelf = self._as_stored
            sheet = exact(name, by_name(shelf.all(FighterSheet)))
            if not sheet or wear.machine != machine_digest(self._game, sheet, shelf):
                return None
        return wear

    def _settle_old_wear(self) -> None:
        """Before a change to any sheet, which would otherwise make it seem forgotten."""
        for name in [name for name, wear in self._campaign.wear.items() if wear.machine]:
            if wear := self._wear_of(name):
                wear.machine = 0
            else:
                del self._campaign.wear[name]
