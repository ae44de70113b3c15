"""The sheets at a table, and the damage that they carry between fights."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ircbot.campaign.wear import Damage, apply_damage, damage_after
from ircbot.engine import Fight, FighterSheet, Play, Refusal, Setup, Sheet, Shelf, Unit, by_name
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.sheets.library import pack, shelve, unpack
from ircbot.sheets.secrets import SecretSheets, id_of
from ircbot.store import StoredThing, ThingKey
from ircbot.table.contents.state import Campaign
from ircbot.table.contents.things import Awarded, Fought, Original
from ircbot.table.transaction import Transaction
from ircbot.text import fold

MAX_CHANNEL_SHEETS = 500


class TableSheets:
    """It asks for nobody's leave: `SheetAccess` does that."""

    def __init__(self, transaction: Transaction, game: AnyGame) -> None:
        self._transaction, self.game = transaction, game
        # An admin can load sheets for a game that the channel has yet to play.
        self._campaign = transaction.state.campaigns.get(game.id) or Campaign()
        # Making these can pause, and Python 3.11's `cached_property` would lock other tables out.
        self._shelf: Shelf | None = None
        self._secrets: SecretSheets | None = None

    @cached_property
    def _stored(self) -> dict[ThingKey, StoredThing]:
        stored = self._transaction.store.sheets(self.game.id, self._transaction.channel)
        return {one.key: one for one in stored}

    @property
    def unfiltered(self) -> Shelf:
        """With every secret. What an actor may see is `SheetAccess.shelf`."""
        if self._shelf is None:
            self._shelf = self.as_stored()
            originals = self._transaction.all(Original, f"{self.game.id};")
            self._shelf.originals += (unpack(self.game, one.sheet) for one in originals)
        return self._shelf

    def as_stored(self) -> Shelf:
        """As it was before this line."""
        channel, pause = self._transaction.channel, self._transaction.checkpoint
        return shelve(self.game, self._stored.values(), channel, self._campaign.rules, pause)

    @property
    def secrets(self) -> SecretSheets:
        if self._secrets is None:
            pause = self._transaction.checkpoint
            self._secrets = SecretSheets(self.game, self.unfiltered, self._is_open, pause)
        return self._secrets

    def _is_open(self, sheet: Sheet) -> bool:
        """A player's own is; and so is a part that the GM made in the open, for all to buy."""
        if (owner := self.owner(sheet)) in self._transaction.state.gms:
            return self.game.kind_of(sheet).stock is not tuple
        return owner is not None

    def was_secret(self, sheet: Sheet) -> bool:
        return SecretSheets(self.game, self.as_stored(), self._is_open).has(sheet)

    def owner(self, sheet: Sheet) -> str | None:
        return self._campaign.owners.get(self._owner_key(sheet))

    def give(self, sheet: Sheet, person: str) -> None:
        self._campaign.owners[self._owner_key(sheet)] = person

    def disown(self, sheet: Sheet) -> None:
        self._campaign.owners.pop(self._owner_key(sheet), None)

    def _owner_key(self, sheet: Sheet) -> str:
        return f"{self.game.kind_of(sheet).name}/{self.unfiltered.id_of(sheet)}"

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
            raise Refusal("Nobody has a seat yet. Take one with !join.")
        return party

    def room(self) -> int:
        """How many more sheets the channel may have."""
        kept = (key for key, one in (self._stored | self._transaction.sheets).items() if one)
        return MAX_CHANNEL_SHEETS - sum(key.game == self.game.id for key in kept if key.channel)

    def check_room(self) -> None:
        if self.room() < 0:
            raise Refusal(f"A channel keeps at most {MAX_CHANNEL_SHEETS} sheets of a game.")

    def write(self, *sheets: Sheet) -> None:
        """Stores them for this channel, unchecked. The library's copies stay as they are."""
        earlier = self.as_last_written(sheets)
        for sheet in sheets:
            if not self.unfiltered.get(type(sheet), sheet.name):
                self._forget(sheet)  # The admin may have removed one that had its name.
            self.unfiltered.put(sheet)
            self._transaction.write(self._key(sheet), self.packed(sheet))
        self._secrets = None
        self._keep_secret(self.secrets.let_go_by(filter(self.secrets.has, earlier)))

    def as_last_written(self, sheets: Iterable[Sheet]) -> list[Sheet]:
        """Those that are stored, without what a command has since done to them."""
        return [unpack(self.game, one) for one in map(self._latest, sheets) if one]

    def _keep_secret(self, sheets: list[Sheet]) -> None:
        if marked := [replace(one, secret=True) for one in sheets if not self._is_open(one)]:
            self.write(*marked)

    def _latest(self, sheet: Sheet) -> StoredThing | None:
        return self._own(sheet) or self._stored.get(self._key(sheet)._replace(channel=""))

    def _own(self, sheet: Sheet) -> StoredThing | None:
        return self._transaction.sheets.get(key := self._key(sheet), self._stored.get(key))

    def is_the_channels(self, sheet: Sheet) -> bool:
        return self._own(sheet) is not None

    def in_library(self, sheet: Sheet) -> Sheet | None:
        """The library's sheet that it covers."""
        stored = self._stored.get(self._key(sheet)._replace(channel=""))
        return unpack(self.game, stored) if stored and stored.key.id == fold(sheet.name) else None

    def delete(self, sheet: Sheet) -> None:
        """One of the channel's own. A fighter's damage stays, or this would be a free repair."""
        covered, was_secret = self.in_library(sheet), self.secrets.has(sheet)
        if was_secret:
            self._campaign.wear.pop(self.unfiltered.id_of(sheet), None)
        self._forget(sheet)
        self._transaction.write(self._key(sheet), None)
        if covered:
            self.unfiltered.put(covered)
        else:
            self.disown(sheet)
            self.unfiltered.take(sheet)
            if isinstance(sheet, FighterSheet):
                self._campaign.seats.pop(fold(sheet.name), None)
        self._secrets = None
        self._keep_secret(self.secrets.let_go_by([sheet] if was_secret else []))

    def keep_original(self, sheet: Sheet) -> None:
        """Call it before a player's change to a sheet that is not theirs."""
        stored = self._latest(sheet)
        if stored and not self._transaction.get(Original, self._original(stored).id):
            self._transaction.put(self._original(stored))
            self.unfiltered.originals.append(unpack(self.game, stored))

    def drop_original(self, sheet: Sheet) -> None:
        """The GM has had the last word on it."""
        originals = self.unfiltered.originals
        if others := [one for one in originals if id_of(one) == id_of(sheet)]:
            originals.remove(others[0])
            self._transaction.remove(self._original(self.packed(sheet)))

    def _original(self, stored: StoredThing) -> Original:
        return Original(id=";".join(stored.key[1:]), sheet=stored)

    def _forget(self, sheet: Sheet) -> None:
        """All that was kept of it."""
        self.drop_original(sheet)
        if isinstance(sheet, FighterSheet):
            for thing in list(self._transaction.stored(None, self.fighter_id(sheet))):
                self._transaction.write(thing.key, None)
        elif isinstance(sheet, Mission) and sheet.name in self._campaign.missions_won:
            self._campaign.missions_won.remove(sheet.name)

    def packed(self, sheet: Sheet) -> StoredThing:
        return pack(self.game, sheet, self._transaction.channel, self.unfiltered.id_of(sheet))

    def _key(self, sheet: Sheet) -> ThingKey:
        kind = self.game.kind_of(sheet).name
        return ThingKey(self._transaction.channel, self.game.id, kind, self.unfiltered.id_of(sheet))

    def fighter_id(self, sheet: Sheet) -> str:
        """What a fighter's history and counters go by."""
        return f"{self.game.id}:{self.unfiltered.id_of(sheet)}:"

    def with_fighter_id(self, fighter_id: str) -> FighterSheet | None:
        game, sheet_id, _ = fighter_id.split(":")
        return self.unfiltered.with_id(FighterSheet, sheet_id) if game == self.game.id else None

    def versions(self, sheet: Sheet) -> Iterator[Sheet]:
        """Those that are kept of the sheet of its kind and name, newest first."""
        if stored := self.unfiltered.get(self.game.kind_of(sheet).type, sheet.name):
            for version in self._transaction.store.versions(self._key(stored)):
                yield unpack(self.game, version)

    def players_of(self, sheet: Sheet) -> set[str]:
        """Those who own it, unless they are GMs, and those whose fighters it is or is part of."""
        players = {self.owner(sheet) or ""} - {*self._transaction.state.gms}
        for name, seat in self._campaign.seats.items():
            fighter = self.unfiltered.get(self.game.fighter.type, name)
            if fighter and id_of(sheet) in map(id_of, (fighter, *self.secrets.needs(fighter))):
                players.add(seat.person)
        return players - {""}

    def history(self, sheet: Sheet) -> tuple[list[Fought], list[Awarded]]:
        fighter = self.fighter_id(sheet)
        return self._transaction.all(Fought, fighter), self._transaction.all(Awarded, fighter)

    def reveal(self, sheet: Sheet) -> None:
        """With all that it needs, or it would stay secret for their sake."""
        for one in (sheet, *self.secrets.needs(sheet)):
            if one.secret:
                self.write(replace(one, secret=False))

    def mark_secret(self, units: Iterable[Unit]) -> None:
        """Makes units as secret as their sheets now are."""
        for unit in units:
            if sheet := self.of(unit):
                unit.is_secret = self.secrets.has(sheet)
                unit.is_familiar = unit.is_secret and sheet.familiar

    def stage(self, place: str = "", seen: Shelf | None = None) -> Fight[Any]:
        """A fight with nobody in it yet. A refusal names only maps that are on `seen`."""
        setup = Setup(place, seen or self.unfiltered, self._campaign.notes)
        fight: Fight[Any] = self.game.stage(setup)
        fight.rules = self._transaction.rules(self.game)
        return fight

    def at_rest(self, sheet: FighterSheet) -> tuple[Fight[Any], Unit]:
        """A fighter as it would enter a fight now, alone in a fight that is never stored."""
        self._transaction.checkpoint()
        fight = self.on_paper(self.stage(), [[muster.Entrant(sheet, 0)]])
        self.mark_secret(fight.units)
        return fight, fight.units[0]

    def on_paper(self, staged: Fight[Any], sides: list[list[muster.Entrant]]) -> Fight[Any]:
        """Fills a fight that is never stored, with the damage that its units carry."""
        muster.deploy(self.game, Play(staged, self._transaction.dice), self.unfiltered, sides)
        for unit in staged.units:
            if fold(unit.name) == fold(unit.sheet):
                self.restore_wear(staged, unit)
        return staged

    def wear(self, sheet: FighterSheet) -> Damage:
        """Its lasting damage."""
        return self._campaign.wear.get(self.unfiltered.id_of(sheet), {})

    def set_wear(self, sheet: FighterSheet, damage: Damage) -> None:
        self._campaign.wear.pop(sheet_id := self.unfiltered.id_of(sheet), None)
        if damage:
            self._campaign.wear[sheet_id] = damage

    def of(self, unit: Unit) -> FighterSheet | None:
        """The sheet that it was made from, unless that has gone."""
        return self.unfiltered.get(self.game.fighter.type, unit.sheet)

    def restore_wear(self, fight: Fight[Any], unit: Unit) -> bool:
        """Says whether that left it damaged."""
        if not (sheet := self.of(unit)) or not self.wear(sheet):
            return False
        apply_damage(self.wear(sheet), self.game.figures(fight, unit))
        return bool(damage_after({}, self.game.figures(fight, unit)))

    def keep_wear(self, fight: Fight[Any], unit: Unit) -> None:
        self._transaction.checkpoint()
        if sheet := self.of(unit):
            self.set_wear(sheet, damage_after(self.wear(sheet), self.game.figures(fight, unit)))
