"""Sheets: the kinds that a game has, and the ones that a table can see."""

import builtins
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from itertools import count
from typing import Annotated, Any, Generic, Literal, TypeVar, cast

from msgspec import Meta, Struct, structs

from ircbot.engine.parsing.names import unknown
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.budgets import Budget, OverBudget, check_budgets
from ircbot.engine.sheets.effects import Amounts, Rounds
from ircbot.text import fold

#: The value of each house-rule switch.
Rules = dict[str, Any]
#: A field that commands can refer to, held to the rules for names.
Name = Annotated[str, Meta(title="name")]
MOST_ACTIONS = 4
#: How often a unit acts in a round. More than once is for a boss.
Actions = Annotated[int, Meta(ge=1, le=MOST_ACTIONS)]
#: Rewrites stored JSON of one version as the next.
Upgrade = Callable[[Any], Any]


class Sheet(Struct, kw_only=True, omit_defaults=True):
    name: Name
    #: To a player, it does not exist.
    secret: bool = False
    #: Only a GM ever sees them.
    gm_notes: str = ""


#: The fields of every sheet that say nothing of what it describes.
GM_FIELDS = ("secret", "gm_notes")


class Prize(Sheet, kw_only=True):
    """A unique part, which no budget buys. The core gives every game this kind (house)."""

    about: str = ""
    #: What sets it off: its carrier enters the fight, hits, is hit, puts a foe out, or is hurt.
    when: Literal["start", "hit", "struck", "kill", "hurt"] = "start"
    #: `foe` is the other unit in that attack, and `side` includes the carrier.
    on: Literal["self", "foe", "side", "foes"] = "self"
    #: What it adds to each kind of roll, for this round and so many in all, or with 0 the fight.
    rolls: Amounts = {}
    rounds: Rounds = 0
    figures: Amounts = {}
    #: By how many steps it draws a foe nearer, or below 0 drives it off.
    pulls: Annotated[int, Meta(ge=-9, le=9)] = 0
    once: bool = False


class FighterSheet(Sheet, kw_only=True):
    """A sheet that people play and GMs field."""

    #: The nick or account that may first claim it, or "" for anyone.
    player: str = ""
    #: How the autopilot plays it.
    manner: Literal["", "brawler", "sniper", "escort", "coward"] = ""
    #: Though it is secret, the table knows its kind well enough for `!odds`.
    familiar: bool = False
    #: Copies, so that they outlast the sheets that they came from.
    prizes: list[Prize] = []


#: Only a GM sets them. A coward in the party would have every mission sized down.
FOE_FIELDS = ("manner", "familiar")

S = TypeVar("S", bound=Sheet)


class Flaw(Refusal):
    """What is wrong with one field of a sheet."""

    def __init__(self, where: str, problem: str) -> None:
        super().__init__(f"{where}: {problem}" if where else problem)
        self.problem = problem


class Shelf:
    """The sheets of one game that a channel sees, and the rules that it plays by."""

    def __init__(self, sheets: Iterable[Sheet] = (), rules: Rules | None = None) -> None:
        self.rules = rules or {}
        #: Sheets as they were before a player changed them, for those that are no player's own.
        self.originals: list[Sheet] = []
        self._sheets: dict[type[Sheet], dict[str, Sheet]] = defaultdict(dict)
        #: Where an id is not the folded name.
        self._ids: dict[tuple[type[Sheet], str], str] = {}
        self._shows: Callable[[Sheet], bool] = lambda sheet: True
        for sheet in sheets:
            self.put(sheet)

    def __eq__(self, other: object) -> bool:
        same_rules = isinstance(other, Shelf) and self.rules == other.rules
        return same_rules and self.all(Sheet) == cast(Shelf, other).all(Sheet)

    def narrowed(self, shows: Callable[[Sheet], bool]) -> "Shelf":
        """A view of this shelf on which some sheets do not exist. What is put on one is on both."""
        view = copy(self)
        view._shows = shows
        return view

    def plus(self, sheets: Iterable[Sheet]) -> "Shelf":
        """Another shelf, with those over this one's."""
        other = copy(self)
        other._sheets = defaultdict(dict, {kind: dict(of) for kind, of in self._sheets.items()})
        other._ids = dict(self._ids)
        for sheet in sheets:
            other.put(sheet)
        return other

    def put(self, sheet: Sheet, sheet_id: str = "") -> None:
        self._sheets[type(sheet)][fold(sheet.name)] = sheet
        if (sheet_id := sheet_id or self.id_of(sheet)) != fold(sheet.name):
            self._ids[type(sheet), fold(sheet.name)] = sheet_id

    def take(self, sheet: Sheet) -> None:
        del self._sheets[type(sheet)][fold(sheet.name)]
        self._ids.pop((type(sheet), fold(sheet.name)), None)

    def all(self, kind: type[S]) -> list[S]:
        of_kind = (named for one, named in self._sheets.items() if issubclass(one, kind))
        shown = [one for named in of_kind for one in named.values() if self._shows(one)]
        return cast(list[S], shown)

    def get(self, kind: type[S], name: str) -> S | None:
        sheet = self._sheets.get(kind, {}).get(fold(name))
        return sheet if isinstance(sheet, kind) and self._shows(sheet) else None

    def id_of(self, sheet: Sheet) -> str:
        """It lasts if the sheet is renamed. It is the folded name, unless another has kept that."""
        name = fold(sheet.name)
        if not self._ids or (type(sheet), name) in self._ids:
            return self._ids.get((type(sheet), name), name)
        taken = {one for (kind, _), one in self._ids.items() if kind is type(sheet)}
        return next(one for n in count() if (one := f"{name};{n}" if n else name) not in taken)

    def with_id(self, kind: type[S], sheet_id: str) -> S | None:
        """Even a secret one, since whoever holds its id has been given it."""
        renamed = (name for (_, name), one in self._ids.items() if one == sheet_id)
        named = (of.get(name) for name in (*renamed, sheet_id) for of in self._sheets.values())
        return next((s for s in named if isinstance(s, kind) and self.id_of(s) == sheet_id), None)

    def require(self, kind: type[S], name: str, where: str) -> S:
        """The sheet that the field `where` refers to."""
        if sheet := self.get(kind, name):
            return sheet
        raise Flaw(where, unknown(name, (sheet.name for sheet in self.all(kind)), where))


def _list_fields(sheet: Sheet, shelf: Shelf) -> list[str]:
    shown = (
        f"{name.replace('_', ' ')} {value}"
        for name, value in structs.asdict(sheet).items()
        if name not in ("name", "familiar", "prizes", *GM_FIELDS) and value != ""
    )
    return [f"{sheet.name}: {', '.join(shown)}."]


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[S]):
    """One kind of sheet. `name` is its heading in a file."""

    name: str
    type: type[S]
    #: Raises `Flaw` for an illegal sheet, and tidies its references. Never run on stored sheets.
    check: Callable[[S, Shelf], None] = lambda sheet, shelf: None
    describe: Callable[[S, Shelf], list[str]] = _list_fields
    #: A fighter's. They bind a player, and mark a sheet that a GM or a file has taken over them.
    budgets: Callable[[S, Shelf], list[Budget]] = lambda sheet, shelf: []
    #: The other sheets that it cannot do without.
    needs: Callable[[S, Shelf], list[Sheet]] = lambda sheet, shelf: []
    #: What has been built on it since it was made, in words, or "". `!new` will not replace that.
    built: Callable[[S], str] = lambda sheet: ""
    #: Those that come with the game and are on no shelf, for `!copy`.
    stock: Callable[[], Iterable[S]] = tuple
    #: Fields that in chat only a GM may change.
    gm_only: tuple[str, ...] = ()
    #: Other spellings of keys and of fixed values, as people write them.
    aliases: Mapping[str, str] = field(default_factory=dict)
    #: Makes fields of a spreadsheet's cells, for those that are tables. An empty cell is None.
    read_row: Callable[[dict[str, Any]], dict[str, Any]] = lambda cells: cells
    upgrades: tuple[Upgrade, ...] = ()
    #: Only missions have it: the type in which people write one, which is not the stored type.
    written: "builtins.type[Sheet] | None" = None

    @property
    def form(self) -> "builtins.type[Sheet]":
        """What a file or a line of fields is read into."""
        return self.written or self.type

    def check_gm_only(self, sheet: S, old: S | None) -> None:
        """For a sheet that someone else has made or changed."""
        reserved = (*self.gm_only, *FOE_FIELDS) if isinstance(sheet, FighterSheet) else self.gm_only
        for one in (one for one in structs.fields(sheet) if one.name in reserved):
            if getattr(sheet, one.name) not in (one.default, getattr(old, one.name, None)):
                raise Refusal(f"Only the GM can give a sheet its own {one.name}.")

    def binding_budgets(self, sheet: S, shelf: Shelf) -> list[Budget]:
        return [] if getattr(sheet, "unlimited", False) else self.budgets(sheet, shelf)

    def check_free_of_budgets(self, sheet: S, shelf: Shelf) -> None:
        try:
            self.check(sheet, shelf)
            check_budgets(sheet.name, self.budgets(sheet, shelf))
        except OverBudget:
            if "unlimited" in sheet.__struct_fields__:
                structs.force_setattr(sheet, "unlimited", True)
