"""The sheets at a table as one command may use them: which it sees, and which it may change."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, overload

from ircbot.engine import FighterSheet, Refusal, Sheet, Shelf, Unit, by_name, exact, find
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.missions.building import check_sheet
from ircbot.sheets.secrets import id_of
from ircbot.table.facts import Fact
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.people.caller import Caller
from ircbot.table.setting_aside import set_aside
from ircbot.table.visibility import Discretion, is_named
from ircbot.text import fold, plural, series

S = TypeVar("S", bound=FighterSheet)

MAX_OWN_SHEETS = 30
#: So that not even a crowd of strangers can stop a GM from making foes.
KEPT_FOR_THE_GM = 100


class SheetAccess:
    """In the channel, a command sees the speaker's secrets only if it names one in full."""

    def __init__(self, table: OpenTable, caller: Caller, discretion: Discretion) -> None:
        self._table, self._sheets, self._transaction = table, table.sheets, table.transaction
        self._game, self._campaign = table.transaction.require_game(), table.transaction.campaign
        self._person, self._private, self._discretion = caller.id, caller.private, discretion
        self._viewer = table.state.viewer(caller.id)
        self._is_gm = caller.is_among(table.state.gms)
        self._known = self._sheets.secrets.known_to(None if self._is_gm else self._viewer.seats)
        if not discretion.has_read_sheets:
            discretion.has_read_sheets, typed = True, fold(discretion.typed)
            discretion.secrets.update(one for one in self._known if is_named(one[1], typed))

    @property
    def shelf(self) -> Shelf:
        """Kept here, it would make a cycle that held the whole line until a slow collection."""
        return self._sheets.unfiltered.narrowed(self._shows)

    def fighters(self) -> dict[str, FighterSheet]:
        return by_name(self.shelf.all(FighterSheet))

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
            sheet = find(name, fighters, noun)
        elif held := [one for one in self.held() if isinstance(one, kind)]:
            sheet = held[-1]
        else:
            raise Refusal(
                f"You have no {noun} here. Take one with !join, or make one with !new NAME."
            )
        self.see(sheet)
        return sheet

    def held(self) -> list[FighterSheet]:
        """The fighters in whose seats the person sits, the latest last."""
        taken = self._campaign.seats_of(self._person)
        return list(
            filter(
                None, (self._sheets.unfiltered.get(self._game.fighter.type, key) for key in taken)
            )
        )

    def is_secret(self, sheet: Sheet) -> bool:
        return self._sheets.secrets.has(sheet)

    def see(self, sheet: Sheet | None) -> None:
        """The command is about to speak of this sheet."""
        if sheet and self.is_secret(sheet):
            self._discretion.secrets.add(id_of(sheet))

    def over_budget(self, names: Iterable[str]) -> list[str]:
        """The mark of each fighter of those names that has one."""
        fighters = self.fighters()
        named = (fighters[name] for name in dict.fromkeys(names) if name in fighters)
        return [mark for sheet in named if (mark := self._game.over_budget(sheet, self.shelf))]

    def owner(self, sheet: Sheet) -> str | None:
        return self._sheets.owner(sheet)

    def give(self, sheet: Sheet, person: str) -> None:
        self._sheets.give(sheet, person)

    def check_may_create(self, kind: type[Sheet], name: str) -> None:
        """Only its owner or the GM may replace a sheet."""
        old = self._known_sheet(kind, name)
        if not old and not self._is_gm and issubclass(kind, FighterSheet):
            self._check_no_unit_is_called(name)
        if old and not self._is_gm and self.owner(old) != self._person:
            raise Refusal(f"{old.name} is not yours to replace. Choose another name.")
        if isinstance(old, FighterSheet) and (lost := self._at_stake(old)):
            self.see(old)
            raise Refusal(
                f"There is a {old.name} already, who would be lost with {lost}. "
                f"Choose another name; or if you mean it, first type: !delete {old.name}"
            )

    def claim_name(self, sheet: Sheet) -> None:
        """For a sheet that is about to be stored under a name that must be new."""
        if old := self._known_sheet(type(sheet), sheet.name):
            self.see(old)
            raise Refusal(f"There is a {old.name} already. Choose another name.")
        self._check_no_unit_is_called(sheet.name)
        self._check_share()
        self._make_way_for(sheet)

    def has_fought(self, sheet: FighterSheet) -> bool:
        return bool(self._sheets.history(sheet)[0]) or self.is_fighting(sheet)

    def delete(self, sheet: Sheet) -> None:
        """Only its owner or the GM may, and only if no sheet that they know of needs it."""
        sheets = self._sheets
        self.see(sheet)
        if not self._is_gm and self.owner(sheet) != self._person:
            raise Refusal(f"{sheet.name} is not yours to delete.")
        if not sheets.is_the_channels(sheet):
            raise Refusal(f"{sheet.name} is the library's, so only an admin can remove it.")
        if self.is_fighting(sheet):
            raise Refusal(f"{sheet.name} is in the fight.")
        if not sheets.in_library(sheet):
            self._check_not_needed(sheet)
            self._make_way_for(sheet)
        sheets.delete(sheet)

    def create(self, sheet: Sheet) -> None:
        """Stores a new sheet for this channel. A player with no seat takes a new fighter's.

        What a GM makes in private is secret.
        """
        self.save([sheet], lambda sheet: True)

    def edit(self, sheet: Sheet) -> None:
        """Stores a changed sheet for this channel."""
        self.save([sheet], lambda sheet: False)

    def save(self, sheets: list[Sheet], is_new: Callable[[Sheet], bool]) -> None:
        """Creates or edits each. Only all of them together need keep to the budgets."""
        before = self.shelf.plus(self._sheets.as_last_written(sheets))
        for sheet in sheets:
            (self._create if is_new(sheet) else self._edit)(sheet)
        for sheet in filter(self.is_bound_in, sheets):
            for fighter in self._fighters_using(sheet):
                self._game.check_budgets(fighter, self.shelf, before)

    def is_bound_in(self, sheet: Sheet) -> bool:
        """A GM's word passes a budget, but not that of a pilot whom they play in the open."""
        if not self._is_gm:
            return True
        return self._holders(sheet) == {self._person} and not self._is_the_gms_own(sheet)

    def check_may_edit(self, sheet: Sheet) -> None:
        if not self.may_edit(sheet):
            only_the_gm = "only its player" if self._table.state.runs_itself else "only the GM"
            raise Refusal(f"{sheet.name} is not yours alone, so {only_the_gm} can change it.")

    def may_edit(self, sheet: Sheet) -> bool:
        """A sheet with no owner may be changed by the one person whose fighters use it."""
        if self._is_gm or self.owner(sheet) == self._person:
            return True
        users = {fighter.name for fighter in self._fighters_using(sheet)}
        return not self.owner(sheet) and bool(users) and users <= by_name(self.held()).keys()

    def is_fighting(self, sheet: Sheet) -> bool:
        return isinstance(sheet, FighterSheet) and any(
            one.sheet == sheet.name for one in self._units()
        )

    def _units(self) -> list[Unit]:
        stored = self._transaction.state.fight
        return stored.open(self._game).units if stored and stored.running else []

    def _check_no_unit_is_called(self, name: str) -> None:
        """Its seat would be theirs."""
        if unit := exact(name, by_name(self._units())):
            raise Refusal(f"{unit.name} is in the fight. Choose another name.")

    def _create(self, sheet: Sheet) -> None:
        self.check_may_create(type(sheet), sheet.name)
        old = self._known_sheet(type(sheet), sheet.name)
        self.see(old)
        if old:
            sheet.secret, sheet.gm_notes = old.secret, old.gm_notes
        elif self._is_gm:
            sheet.secret = sheet.secret or self._discretion.is_private
        else:
            sheet.secret, sheet.gm_notes = False, ""
            self._check_share()
        self._make_way_for(sheet)
        if not old or not self.owner(old):
            self.give(sheet, self._person)
        self._write(sheet, is_new=not old)
        if isinstance(sheet, FighterSheet) and not old and not self._is_gm and not self.held():
            self._campaign.sit(sheet.name, self._person)

    def _edit(self, sheet: Sheet) -> None:
        self.check_may_edit(sheet)
        self._make_way_for(sheet)
        self._write(sheet, is_new=False)

    def _at_stake(self, sheet: FighterSheet) -> str:
        """The library's own copy is never lost."""
        if not self._sheets.is_the_channels(sheet):
            return ""
        count = len(self._sheets.history(sheet)[1])
        awards = plural(count, "award") if count else ""
        return series(filter(None, (self._game.kind_of(sheet).built(sheet), awards)))

    def _check_not_needed(self, sheet: Sheet) -> None:
        shelf = self._sheets.unfiltered
        for other in (shelf if self._is_gm else self.shelf).all(Sheet):
            needs = self._game.kind_of(other).needs(other, shelf)
            if id_of(sheet) in map(id_of, needs):
                self.see(other)
                if isinstance(other, Mission) and self._is_gm:  # Its forces are the GM's to know.
                    self._discretion.secrets.add(id_of(other))
                user = "A mission" if isinstance(other, Mission) and not self._is_gm else other.name
                raise Refusal(f"{user} needs {sheet.name}, so it cannot be deleted.")

    def _shows(self, sheet: Sheet) -> bool:
        if not self.is_secret(sheet):
            return True
        return self._discretion.is_private and (self._is_gm or id_of(sheet) in self._known)

    def _known_sheet(self, kind: type[Sheet], name: str) -> Sheet | None:
        sheet = self._sheets.unfiltered.get(kind, name)
        unknown = sheet and self.is_secret(sheet) and id_of(sheet) not in self._known
        return None if unknown and not self._is_gm else sheet

    def _fighters_using(self, sheet: Sheet) -> list[FighterSheet]:
        if isinstance(sheet, FighterSheet):
            return [sheet]
        users = self._sheets.secrets.users_of(sheet)
        return [one for one in users if isinstance(one, FighterSheet) and self._shows(one)]

    def _write(self, sheet: Sheet, *, is_new: bool) -> None:
        sheets = self._sheets
        if sheet.secret is True:
            self._discretion.secrets.add(id_of(sheet))
        self._check(sheet)
        if self._is_gm:
            sheets.drop_original(sheet)
        elif not self.owner(sheet):
            sheets.keep_original(sheet)
        is_another = not sheets.is_the_channels(sheet)
        sheets.write(sheet)
        if is_another:
            sheets.check_room()
        self._transaction.written.append((sheet.name, is_new))
        if not (sheet.secret or is_new) and self.is_secret(sheet) and not sheets.was_secret(sheet):
            sheets.reveal(sheet)  # The GM gave it a machine in private, which must not hide it.
            self._discretion.secrets -= set(map(id_of, sheets.secrets.needs(sheet)))
        self.see(sheet)
        if self._is_gm and self._private and self._holders(sheet) <= {"", self._person}:
            self._discretion.secrets.add(id_of(sheet))  # It is preparation, and so no news.

    def _holders(self, sheet: Sheet) -> set[str]:
        return {self._campaign.seat(one.name).person for one in self._fighters_using(sheet)}

    def _check(self, sheet: Sheet) -> None:
        if not self._is_gm:
            old = self._known_sheet(type(sheet), sheet.name)
            self._game.kind_of(sheet).check_gm_only(sheet, old)
        # It is checked among the sheets that the speaker sees, or a refusal could name another.
        seen = self.shelf.narrowed(lambda one: one is sheet or self._shows(one)).plus([sheet])
        check_sheet(self._game, sheet, seen, is_the_gms_own=self._is_the_gms_own(sheet))

    def _is_the_gms_own(self, sheet: Sheet) -> bool:
        """A pilot whom the GM plays in the open is a player like any other."""
        if not self._is_gm:
            return False
        holders = self._holders(sheet)
        if sheet.secret is True or self.is_secret(sheet):
            return holders <= {"", self._person}
        return self.owner(sheet) == self._person and holders <= {""}

    def _make_way_for(self, sheet: Sheet) -> None:
        """A player's sheet may take a secret one's name, or change a design that a secret uses."""
        old = self._sheets.unfiltered.get(type(sheet), sheet.name)
        if self._is_gm or not old or not self._sheets.secrets:
            return
        is_in_the_way = not self._known_sheet(type(sheet), sheet.name)
        hidden = filter(self.is_secret, self._sheets.secrets.users_of(old))
        users = [one for one in hidden if id_of(one) not in self._known]
        if is_in_the_way and self.is_fighting(old):
            raise Refusal(f"{old.name} is in the fight. Choose another name.")
        if is_in_the_way or users:
            kept = set_aside(self._sheets, self._campaign, old, users, as_copy=not is_in_the_way)
            self._table.tell(Fact("set_aside", name=old.name, kept=kept))

    def _check_share(self) -> None:
        own = [sheet for sheet in self.shelf.all(Sheet) if self.owner(sheet) == self._person]
        if len(own) >= MAX_OWN_SHEETS:
            raise Refusal(
                f"A player keeps at most {MAX_OWN_SHEETS} sheets here. "
                "Use the name of one of yours, to replace it."
            )
        if self._sheets.room() <= KEPT_FOR_THE_GM:
            raise Refusal("This channel's last places for sheets are kept for the GM.")
