"""The sheets at a table as one person may use them: whose they are, and who may change them."""

from typing import Any, TypeVar, overload

from ircbot.engine.parsing.names import by_name, find
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import FighterSheet, Sheet, Shelf
from ircbot.referee.tables.sheets import TableSheets
from ircbot.referee.tables.transaction import Transaction
from ircbot.text import fold

S = TypeVar("S", bound=FighterSheet)

MAX_OWN_SHEETS = 30
#: So that not even a crowd of strangers can stop a GM from making foes.
KEPT_FOR_THE_GM = 100


class SheetAccess:
    def __init__(self, sheets: TableSheets, transaction: Transaction, person: str) -> None:
        self._sheets = sheets
        self._game = transaction.require_game()
        self._campaign = transaction.campaign
        self._person = person
        self._is_gm = person in transaction.state.gms

    @property
    def shelf(self) -> Shelf:
        return self._sheets.shelf

    def fighters(self) -> dict[str, FighterSheet]:
        return self._sheets.fighters()

    @overload
    def fighter(self, name: str) -> Any: ...
    @overload
    def fighter(self, name: str, kind: type[S]) -> S: ...
    def fighter(self, name: str, kind: type[FighterSheet] = FighterSheet) -> FighterSheet:
        """The named fighter's sheet, or with no name the person's own."""
        noun, fighters = self._game.fighter.name, by_name(self.shelf.all(kind))
        if fold(name) and (fold(name) != "me" or "me" in map(fold, fighters)):
            if not fighters:
                raise Refusal(f"No {noun} is stored yet. An admin can run: ircbot samples")
            return find(name, fighters, noun)
        if not (held := [sheet for sheet in self.held() if isinstance(sheet, kind)]):
            raise Refusal(f"You have no {noun} here. See !roster, then !play NAME.")
        return held[-1]

    def held(self) -> list[FighterSheet]:
        """The fighters in whose seats the person sits, the latest last."""
        sheets = {fold(name): sheet for name, sheet in self.fighters().items()}
        taken = (key for key, seat in self._campaign.seats.items() if seat.person == self._person)
        return [sheets[key] for key in taken if key in sheets]

    def owner(self, sheet: Sheet) -> str | None:
        return self._campaign.owners.get(self._owner_key(sheet))

    def give(self, sheet: Sheet, person: str) -> None:
        self._campaign.owners[self._owner_key(sheet)] = person

    def check_may_create(self, kind: type[Sheet], name: str) -> None:
        """Only its owner or the GM may replace a sheet."""
        old = self.shelf.get(kind, name)
        if old and not self._is_gm and self.owner(old) != self._person:
            raise Refusal(f"{old.name} is not yours to replace. Choose another name.")

    def create(self, sheet: Sheet) -> None:
        """Stores a new sheet for this channel. A player with no seat takes a new fighter's."""
        self.check_may_create(type(sheet), sheet.name)
        old = self.shelf.get(type(sheet), sheet.name)
        if not old and not self._is_gm:
            self._check_share()
        if not old or not self.owner(old):
            self.give(sheet, self._person)
        self._sheets.write(sheet)
        if isinstance(sheet, FighterSheet) and not old and not self._is_gm and not self.held():
            self._campaign.sit(sheet.name, self._person)

    def edit(self, sheet: Sheet) -> None:
        """Stores a changed sheet for this channel."""
        if not self.may_edit(sheet):
            raise Refusal(f"{sheet.name} is not yours alone, so only the GM can change it.")
        self._sheets.write(sheet)

    def may_edit(self, sheet: Sheet) -> bool:
        """A sheet with no owner may be changed by the one person whose fighters use it."""
        if self._is_gm or self.owner(sheet) == self._person:
            return True
        key, kind = self._owner_key(sheet), self._game.fighter
        users = {
            name
            for name, fighter in self.fighters().items()
            if key in map(self._owner_key, [fighter, *kind.needs(fighter, self.shelf)])
        }
        return not self.owner(sheet) and bool(users) and users <= by_name(self.held()).keys()

    def _check_share(self) -> None:
        own = [sheet for sheet in self.shelf.all(Sheet) if self.owner(sheet) == self._person]
        if len(own) >= MAX_OWN_SHEETS:
            raise Refusal(
                f"A player keeps at most {MAX_OWN_SHEETS} sheets here. "
                "Use the name of one of yours, to replace it."
            )
        if self._sheets.room() <= KEPT_FOR_THE_GM:
            raise Refusal("This channel's last places for sheets are kept for the GM.")

    def _owner_key(self, sheet: Sheet) -> str:
        return f"{self._game.kind_of(sheet).name}/{fold(sheet.name)}"
