"""The sheets at a table: whose they are, and the damage that they carry between fights."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from ircbot.engine.kernel import muster
from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.game import AnyGame, Setup
from ircbot.engine.kernel.play import Play
from ircbot.engine.parsing.names import by_name, find
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Sheet, Shelf
from ircbot.referee.tables.state import Wear
from ircbot.sheets.library import machine_digest, pack, shelve
from ircbot.store import StoredSheet
from ircbot.text import fold

if TYPE_CHECKING:
    from ircbot.referee.commands.call import Call

MAX_CHANNEL_SHEETS = 500


class SheetAccess:
    def __init__(self, call: "Call", game: AnyGame) -> None:
        self._call = call
        self._game = game
        #: Each sheet that this line wrote, with what was there before.
        self.written: list[tuple[StoredSheet, StoredSheet | None]] = []

    @cached_property
    def _stored(self) -> list[StoredSheet]:
        return self._call.services.store.sheets(self._game.id, self._call.channel)

    @cached_property
    def shelf(self) -> Shelf:
        return shelve(self._game, self._stored, self._call.channel, self._call.campaign.rules)

    def fighters(self) -> dict[str, FighterSheet]:
        return by_name(self.shelf.all(FighterSheet))

    def fighter(self, name: str) -> Any:
        """The named fighter's sheet, or with no name the speaker's own."""
        noun = self._game.fighter.name
        if fold(name) and (fold(name) != "me" or "me" in map(fold, self.fighters())):
            if not self.fighters():
                raise Refusal(f"No {noun} is stored yet. An admin can run: ircbot samples")
            return find(name, self.fighters(), noun)
        if not (held := self.held()):
            raise Refusal(f"You have no {noun} here. See !roster, then !play NAME.")
        return held[-1]

    def held(self) -> list[FighterSheet]:
        """The fighters in whose seats the speaker sits, the latest last."""
        sheets = {fold(name): sheet for name, sheet in self.fighters().items()}
        seats = self._call.campaign.seats.items()
        return [
            sheets[key] for key, seat in seats if seat.person == self._call.me and key in sheets
        ]

    def owner(self, sheet: Sheet) -> str | None:
        return self._call.campaign.owners.get(self._owner_key(sheet))

    def give(self, sheet: Sheet, person: str) -> None:
        self._call.campaign.owners[self._owner_key(sheet)] = person

    def check_may_create(self, kind: type[Sheet], name: str) -> None:
        """Only its owner or the GM may replace a sheet."""
        old = self.shelf.get(kind, name)
        if old and not self._call.is_gm and self.owner(old) != self._call.me:
            raise Refusal(f"{old.name} is not yours to replace. Choose another name.")

    def create(self, sheet: Sheet) -> None:
        """Stores a new sheet for this channel. A player with no seat takes a new fighter's."""
        self.check_may_create(type(sheet), sheet.name)
        call, old = self._call, self.shelf.get(type(sheet), sheet.name)
        if not old or not self.owner(old):
            self.give(sheet, call.me)
        self._write(sheet)
        if isinstance(sheet, FighterSheet) and not old and not call.is_gm and not self.held():
            call.campaign.sit(sheet.name, call.me)

    def edit(self, sheet: Sheet) -> None:
        """Stores a changed sheet for this channel. The library's copy stays as it is."""
        if not self.may_edit(sheet):
            raise Refusal(f"{sheet.name} is not yours alone, so only the GM can change it.")
        self._write(sheet)

    def stage(self, place: str = "") -> Any:
        fight: Fight[Any] = self._game.stage(Setup(place, self.shelf, self._call.campaign.notes))
        fight.rules = self._call.rules(self._game)
        return fight

    def at_rest(self, sheet: FighterSheet) -> tuple[Fight[Any], Any]:
        """A fighter as it would enter a fight now, alone in a fight that is never stored."""
        fight = self.stage()
        muster.field(
            self._game, Play(fight, self._call.dice), self.shelf, [[muster.Entry(sheet, 0)]]
        )
        self.restore_wear(fight, fight.units[0])
        return fight, fight.units[0]

    def machine(self, unit: Unit) -> int:
        return machine_digest(self._game, self.fighters()[unit.sheet], self.shelf)

    def wear(self, sheet: FighterSheet) -> Wear | None:
        """Its lasting damage, which is forgotten once the machine's sheet has changed."""
        wear = self._call.campaign.wear.get(fold(sheet.name))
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
        damage = {d.name: d.value for d in figures if d.repaired not in (None, d.value)}
        self._call.campaign.wear.pop(fold(unit.name), None)
        if damage:
            self._call.campaign.wear[fold(unit.name)] = Wear(machine, damage)

    def may_edit(self, sheet: Sheet) -> bool:
        """A sheet with no owner may be changed by the one person whose fighters use it."""
        if self._call.is_gm or self.owner(sheet) == self._call.me:
            return True
        key, kind = self._owner_key(sheet), self._game.fighter
        users = {
            name
            for name, fighter in self.fighters().items()
            if key in map(self._owner_key, [fighter, *kind.needs(fighter, self.shelf)])
        }
        return not self.owner(sheet) and bool(users) and users <= by_name(self.held()).keys()

    def _write(self, sheet: Sheet) -> None:
        self.shelf.put(sheet)
        self._game.kind_of(sheet).check(sheet, self.shelf)
        stored = pack(self._game, sheet, self._call.channel)
        own = {one.key: one for one in self._stored if one.key.channel}
        if stored.key not in own and len(own) >= MAX_CHANNEL_SHEETS:
            raise Refusal(f"A channel keeps at most {MAX_CHANNEL_SHEETS} sheets of a game.")
        self.written = [pair for pair in self.written if pair[0].key != stored.key]
        self.written.append((stored, own.get(stored.key)))
        self._call.change.sheets[stored.key] = stored

    def _owner_key(self, sheet: Sheet) -> str:
        return f"{self._game.kind_of(sheet).name}/{fold(sheet.name)}"
